// The ranker takes a tag's examples for a fair sample of it, and so doubts any story that is less typical than they are.
// After teaching they are instead its likeliest stories. If those were all right, the tag reaches further than it thinks.
import { Cell } from '../../../../shared/examples';

/** The likeliest stories are so many, and two more for each example, since later news comes in among those. */
const LIKELIEST = 20;
/** The lift begins above so many confirmations among them, and is whole at so many. */
const CONFIRMED = { from: 12, whole: 16 };
/** With fewer of its examples among them, the tag has a fair sample after all. */
const LEAST_SHARE = 0.75;
/** So many rejections among them show where the tag ends. */
const REJECTIONS = 4;
const MOST_LOG_ODDS = 1.5;

export interface Answer {
  cell: number;
  isReviewed: boolean;
}

const share = (part: number, whole: number) => Math.max(0, Math.min(1, part / whole));

/** What to add to a tag's log-odds, given the library's stories from the likeliest down. Reviews are a fair sample. */
export function liftOf(answers: Answer[]): number {
  const examples = answers.filter(({ cell }) => cell === Cell.positive).length;
  const likeliest = answers.slice(0, LIKELIEST + 2 * examples);
  const confirmed = likeliest.filter(({ cell, isReviewed }) => cell === Cell.positive && !isReviewed).length;
  const rejected = likeliest.filter(({ cell }) => cell === Cell.negative).length;
  if (confirmed < LEAST_SHARE * examples) return 0;
  const taught = share(confirmed - CONFIRMED.from, CONFIRMED.whole - CONFIRMED.from);
  return MOST_LOG_ODDS * taught * (1 - share(rejected, REJECTIONS));
}
