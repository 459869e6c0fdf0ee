import { Cell } from '../../../shared/examples';
import type { Logits } from '../examples';

export interface Column {
  positives: number[];
  negatives: number[];
}

/** Each label's scores, parted by the truth. Undecided cells are left out, and weak negatives count. */
export function columnsOf(examples: { cells: Uint8Array }[], logits: Logits, labels: number): Column[] {
  const columns = Array.from({ length: labels }, (): Column => ({ positives: [], negatives: [] }));
  examples.forEach(({ cells }, article) => {
    const row = logits[article]!;
    for (let label = 0; label < labels; label++) {
      if (cells[label] === Cell.positive) columns[label]!.positives.push(row[label]!);
      else if (cells[label] !== Cell.undecided) columns[label]!.negatives.push(row[label]!);
    }
  });
  return columns;
}

export function averagePrecision(column: Column): number {
  const positives = Float32Array.from(column.positives).sort().reverse();
  const negatives = Float32Array.from(column.negatives).sort().reverse();
  let [found, wrong, sum] = [0, 0, 0];
  for (const score of positives) {
    while (found < positives.length && positives[found]! >= score) found++;
    while (wrong < negatives.length && negatives[wrong]! >= score) wrong++;
    sum += found / (found + wrong);
  }
  return sum / positives.length;
}

/** Halfway between the mean over labels, which rare ones decide, and the pooled figure, which common ones do. */
export function meanAveragePrecision(examples: { cells: Uint8Array }[], logits: Logits): number {
  const columns = columnsOf(examples, logits, logits[0]?.length ?? 0);
  const measured = columns.filter(({ positives }) => positives.length > 0);
  if (measured.length === 0) return 0;
  const macro = measured.reduce((sum, column) => sum + averagePrecision(column), 0) / measured.length;
  const micro = averagePrecision({
    positives: columns.flatMap(({ positives }) => positives),
    negatives: columns.flatMap(({ negatives }) => negatives),
  });
  return (macro + micro) / 2;
}
