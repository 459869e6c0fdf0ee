import { Cell } from '../../../shared/examples';
import { wilson } from '../metrics/measure';
import type { ScoredExamples, TokenizedExample } from '../examples';

/** The surest scores that are looked at, as a share of the tags given, and the fewest that can tell anything. */
const SUREST = { share: 0.1, least: 100 };
/** Any archive falls a little short, and so does any model. */
const COMPLETE_FROM = 0.85;
/** Where even the surest scores are mostly wrong, the fault is the model's. */
const LEAST_BELIEVED = 0.4;

/**
 * The share of true tags that the archive has. Where a model is surest of an unseen article it is nearly always
 * right, so a tag that is lacking there was left out.
 */
export function completenessOf({ examples, logits }: ScoredExamples): number {
  function scoresOf(isWanted: (cell: number, logit: number) => boolean): number[] {
    const found: number[] = [];
    examples.forEach(({ cells }, article) => {
      const row = logits[article]!;
      for (let label = 0; label < row.length; label++)
        if (isWanted(cells[label]!, row[label]!)) found.push(row[label]!);
    });
    return found;
  }
  const positives = Float32Array.from(scoresOf((cell) => cell === Cell.positive))
    .sort()
    .reverse();
  const hits = Math.floor(SUREST.share * positives.length);
  if (hits < SUREST.least) return 1;
  const bar = positives[hits]!;
  const lacking = scoresOf((cell, logit) => logit > bar && cell !== Cell.positive && cell !== Cell.undecided).length;
  return wilson(hits, hits + lacking)[1] >= COMPLETE_FROM ? 1 : Math.max(LEAST_BELIEVED, hits / (hits + lacking));
}

/** Leaves undecided the absent tags that a model which never saw the article would have suggested. */
export const doubtNegatives = (
  example: TokenizedExample,
  logits: Float32Array | undefined,
  cuts: number[],
): TokenizedExample => ({
  ...example,
  cells: example.cells.map((cell, label) =>
    cell !== Cell.positive && logits && logits[label]! >= cuts[label]! ? Cell.undecided : cell,
  ),
});
