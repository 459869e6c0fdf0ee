import { Cell, countCells } from '../../../shared/examples';

/** In logits, for a tag whose negatives are all weak, in a library whose other tags have none. */
const MOST_LENIENCE = 1.25;

/**
 * How far below the shared line each tag's cut belongs. A tag that is newer than the reviews is on articles that every
 * source takes to lack it, so the ranker, which learned on the older tags, is too shy of it.
 */
export function lenienceFor(examples: { cells: Uint8Array }[], positives: number[]): number[] {
  if (!examples.some(({ cells }) => cells.includes(Cell.weakNegative))) return positives.map(() => 0);
  const known = countCells(examples, positives.length, Cell.negative);
  const weakShares = countCells(examples, positives.length, Cell.weakNegative).map(
    (weak, label) => weak / (weak + known[label]! || 1),
  );
  const usual =
    weakShares.reduce((sum, share, label) => sum + share * positives[label]!, 0) / positives.reduce((a, b) => a + b);
  return weakShares.map((share) => MOST_LENIENCE * Math.max(0, share - usual));
}
