import type { Text } from '../../../../shared/examples';
import { foldText } from '../../../../shared/fold-text';

/** Copies are told by how they begin, which bounds the work on a long article. */
const MOST_CHARACTERS = 3000;

/** What each outlet puts in front of the same story. */
const DATELINES = [
  /^(?:【[^】]{0,12}】|\[[^\]]{0,20}\])\s*(?=.{8})/,
  /^[\p{Script=Han}a-z\d ·()]{0,24}?(?:\d+日(?:电|讯|消息|报道)|[社网报经](?:电|讯|消息|报道)|快讯)(?:\s*\([^)]{0,20}\))?[,: ]\s*/iu,
  /^[\w .,/]{0,40}\([\w .]{2,24}\)\s*[-–—]+\s*/,
  /^(?:breaking|exclusive|update ?\d*|flash|alert|brief|refile)\s*[-–—:]\s*/i,
];
/** A headline that a flash repeats in brackets at its start. */
const BRACKETED = /^【([^】]{13,})】/;
const TICKER = /\((?:[A-Za-z]+: ?)?[A-Z\d]{1,6}(?:\.[A-Z]{1,2})?\)/g;
const SENTENCE_END = /[。!?\n]+|(?<![A-Z]|Inc|Co|Corp|Ltd)\.\s+(?=["“A-Z])/;
const UNIT = /\p{Script=Han}|(?:(?<![\w-])-)?\d+(?:[.,]\d+)*|(?:(?!\p{Script=Han})[\p{L}\p{M}])+/gu;

/** Words, figures and Chinese characters. */
export interface Sentence {
  units: string[];
  /** The units that were written with a capital. */
  names: Set<string>;
}

const undated = (text: string) => DATELINES.reduce((rest, dateline) => rest.replace(dateline, ''), text.trim());

function sentenceOf(text: string): Sentence {
  const units = (foldText(text).match(UNIT) ?? []).map((unit) => unit.replaceAll(/,(?=\d{3})/g, ''));
  return { units, names: new Set(text.match(/\p{Lu}[\p{L}\p{M}]*/gu)?.map((name) => name.toLowerCase())) };
}

/** An article's headline, and its first sentences. One with no body is all sentences. */
export function sentencesOf({ title, body }: Text): { headline: Sentence; sentences: Sentence[] } {
  const [heading, text] = [title, body].map((part) =>
    part.slice(0, MOST_CHARACTERS).normalize('NFKC').replaceAll(TICKER, ''),
  ) as [string, string];
  const [bracketed = '', inside = ''] = BRACKETED.exec(text) ?? [];
  const rest = undated(text.slice(bracketed.length)) || undated(heading || inside);
  return {
    headline: sentenceOf(undated(heading || inside)),
    // A line break inside a sentence is only wrapping.
    sentences: rest
      .replaceAll(/(?<![.\n])\n(?!\n| {2})/g, ' ')
      .split(SENTENCE_END)
      .map(sentenceOf)
      .filter(({ units }) => units.length > 0),
  };
}

export type Sentences = ReturnType<typeof sentencesOf>;
