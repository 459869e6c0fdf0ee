import type { Text } from '../../../../shared/examples';
import { foldText } from '../../../../shared/fold-text';
import { BRACKETED_HEADLINE, SENTENCE_END, unwrapped, withoutDateline } from '../../../../shared/headline';

/** Copies are told by how they begin, which bounds the work on a long article. */
const MOST_CHARACTERS = 3000;

const TICKER = /\((?:[A-Za-z]+: ?)?[A-Z\d]{1,6}(?:\.[A-Z]{1,2})?\)/g;
const UNIT = /\p{Script=Han}|(?:(?<![\w-])-)?\d+(?:[.,]\d+)*|(?:(?!\p{Script=Han})[\p{L}\p{M}])+/gu;

/** Words, figures and Chinese characters. */
export interface Sentence {
  units: string[];
  /** The units that were written with a capital. */
  names: Set<string>;
}

function sentenceOf(text: string): Sentence {
  const units = (foldText(text).match(UNIT) ?? []).map((unit) => unit.replaceAll(/,(?=\d{3})/g, ''));
  return { units, names: new Set(text.match(/\p{Lu}[\p{L}\p{M}]*/gu)?.map((name) => name.toLowerCase())) };
}

/** An article's headline, and its first sentences. One with no body is all sentences. */
export function sentencesOf({ title, body }: Text): { headline: Sentence; sentences: Sentence[] } {
  const [heading, text] = [title, body].map((part) =>
    part.slice(0, MOST_CHARACTERS).normalize('NFKC').replaceAll(TICKER, ''),
  ) as [string, string];
  const [bracketed = '', inside = ''] = BRACKETED_HEADLINE.exec(text) ?? [];
  const rest = withoutDateline(text.slice(bracketed.length)) || withoutDateline(heading || inside);
  return {
    headline: sentenceOf(withoutDateline(heading || inside)),
    sentences: unwrapped(rest)
      .split(SENTENCE_END)
      .map(sentenceOf)
      .filter(({ units }) => units.length > 0),
  };
}

export type Sentences = ReturnType<typeof sentencesOf>;
