import { Cell } from '../../../shared/examples';
import { columnsOf } from '../metrics/average-precision';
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
  const columns = columnsOf(examples, logits, logits[0]?.length ?? 0);
  const positives = Float32Array.from(columns.flatMap((column) => column.positives))
    .sort()
    .reverse();
  const hits = Math.floor(SUREST.share * positives.length);
  if (hits < SUREST.least) return 1;
  const lacking = columns.reduce(
    (sum, { negatives }) => sum + negatives.filter((score) => score > positives[hits]!).length,
    0,
  );
  return wilson(hits, hits + lacking)[1] >= COMPLETE_FROM ? 1 : Math.max(LEAST_BELIEVED, hits / (hits + lacking));
}

/** Leaves undecided the absent tags that a model which never saw the article would have suggested. */
export const doubtNegatives = (
  examples: TokenizedExample[],
  marginsOf: Map<number, Float32Array>,
): TokenizedExample[] =>
  examples.map((example) => {
    const margins = marginsOf.get(example.key)!;
    return {
      ...example,
      cells: example.cells.map((cell, label) =>
        cell !== Cell.positive && margins[label]! >= 0 ? Cell.undecided : cell,
      ),
    };
  });
