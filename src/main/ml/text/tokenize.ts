import type { Text } from '../../../shared/examples';
import { foldText } from '../../../shared/fold-text';
import { jieba } from './jieba';

/** Words joined by spaces, which takes a fraction of the memory of arrays. */
export interface Tokens {
  title: string;
  body: string;
  /** The text as it was written, for an encoder, which splits it its own way. */
  source?: Text;
}

/** Raise this when the same text would give other tokens: it empties the token cache. */
export const TOKENIZER_VERSION = 1;

// Nothing reads further than this, and it bounds the work on one article.
const MOST_CHARACTERS = 100_000;

const WORD = String.raw`(?:(?!\p{Script=Han})[\p{L}\p{N}\p{M}])+`;
const TERM = new RegExp(String.raw`(\p{Script=Han}+)|${WORD}(?:(?:[&.\-]|(?<=\d),(?=\d{3}))${WORD})*|[%$€£¥]`, 'gu');
// "farmer-owned" is two words, while "10-k" and "e-mini" are one.
const BETWEEN_WORDS = /(?<=\p{L}{2})-(?=\p{L}{2})|(?<=\p{L}{3})\.(?=\p{L}{3})/u;

function split(text: string): string {
  const words: string[] = [];
  for (const [term, chinese] of foldText(text.slice(0, MOST_CHARACTERS)).matchAll(TERM)) {
    const parts = chinese ? jieba().cut(chinese, true) : term.split(BETWEEN_WORDS);
    words.push(parts.join(' '));
  }
  return words.join(' ');
}

export const tokenize = ({ title, body }: Text): Tokens => ({ title: split(title), body: split(body) });

export const wordsIn = (joined: string): string[] => (joined === '' ? [] : joined.split(' '));

export const wordsOf = ({ title, body }: Tokens): string[] => wordsIn(title).concat(wordsIn(body));

/** Splits the text only when its words are first asked for, since some kinds never ask. */
export class LazyTokens implements Tokens {
  private words?: Tokens;

  constructor(
    readonly source: Text,
    private readonly split: (text: Text) => Tokens = tokenize,
  ) {}

  get title(): string {
    return (this.words ??= this.split(this.source)).title;
  }

  get body(): string {
    return (this.words ??= this.split(this.source)).body;
  }
}

const rejoined = (words: string) => words.replaceAll(/(?<=\p{Script=Han}) (?=\p{Script=Han})/gu, '');

export const textOf = (tokens: Tokens): Text =>
  tokens.source ?? { title: rejoined(tokens.title), body: rejoined(tokens.body) };

export function hasWords(tokens: Tokens): boolean {
  const { title, body } = tokens.source ?? tokens;
  return [title, body].some((part) => /[\p{L}\p{N}\p{M}%$€£¥]/u.test(part.normalize('NFKC')));
}
