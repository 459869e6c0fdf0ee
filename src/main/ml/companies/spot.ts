import { jieba } from '../text/jieba';

/** Some characters of a plain text that spell a company's name or ticker. */
export interface Spot {
  found: string;
  /** The text on either side, as far as it can matter. */
  before: string;
  after: string;
}

/**
 * A `doubtful` spot counts only in an article that surely names the company somewhere else. `anothers` is a short name
 * within someone else's, which makes that short name doubtful in the whole article.
 */
export type Verdict = 'sure' | 'doubtful' | 'anothers' | 'no';

const REACH = 60;

export const spotAt = (text: string, start: number, end: number): Spot => ({
  found: text.slice(start, end),
  before: text.slice(Math.max(0, start - REACH), start),
  after: text.slice(end, end + REACH),
});

export const lineOf = ({ before, found, after }: Spot) =>
  before.slice(before.lastIndexOf('\n') + 1) + found + after.split('\n', 1)[0];

/** Whole words from the start of a list, until there are two characters. */
const firstWords = (words: string[]) => words.slice(0, words[0]?.length === 1 ? 2 : 1);
const chineseWords = (run?: string) => (run ? jieba().cut(run, true) : []);

/** The name with the word after it, or else with the word before. */
export function phraseAround({ before, found, after }: Spot): string {
  const next =
    /^ [\p{Script=Latin}\d]+/u.exec(after)?.[0] ??
    firstWords(chineseWords(/^\p{Script=Han}+/u.exec(after)?.[0])).join('');
  if (next) return found + next;
  const previous = firstWords(chineseWords(/\p{Script=Han}+$/u.exec(before)?.[0]).reverse())
    .reverse()
    .join('');
  return (/[\p{Script=Latin}\d]+ $/u.exec(before)?.[0] ?? previous) + found;
}
