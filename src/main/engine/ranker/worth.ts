import { Cell } from '../../../shared/examples';
import { averagePrecision } from '../../ml/metrics/average-precision';
import { rank, type Ranker } from './ranker';
import type { Cases } from './train-ranker';

const MOST_CASES = 60_000;

/** For each span of clues, how far average precision falls when those clues say the same of every case. */
export function worthOf(ranker: Ranker, all: Cases, spans: { from: number; to: number }[]): number[] {
  const { width } = all;
  const [cells, rows] = [all.cells.subarray(-MOST_CASES), all.rows.subarray(-MOST_CASES * width)];
  function quality(given: Float32Array): number {
    const logits = rank(ranker, given, width);
    const of = (...wanted: number[]) => Array.from(logits.filter((_, row) => wanted.includes(cells[row]!)));
    return averagePrecision({ positives: of(Cell.positive), negatives: of(Cell.negative, Cell.weakNegative) }) || 0;
  }
  const whole = quality(rows);
  return spans.map(({ from, to }) => {
    const [silenced, means] = [rows.slice(), ranker.means.subarray(from, to)];
    for (let row = 0; row < cells.length; row++) silenced.set(means, row * width + from);
    return whole - quality(silenced);
  });
}
