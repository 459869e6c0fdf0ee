// Training a pass of the ranker on held-out evidence, and applying it.
import type { Evidence } from './panel';
import { rank, type Ranker } from './ranker';
import type { Cases } from './train-ranker';

export function casesOf(examples: { cells: Uint8Array }[], evidence: Evidence[], width: number): Cases {
  const count = evidence.reduce((sum, { candidates }) => sum + candidates.length, 0);
  const [rows, cells] = [new Float32Array(count * width), new Uint8Array(count)];
  let next = 0;
  evidence.forEach((own, article) => {
    rows.set(own.rows, next * width);
    for (const label of own.candidates) cells[next++] = examples[article]!.cells[label]!;
  });
  return { rows, width, cells };
}

/** An article's logits, with the ranker's for its candidates. */
export function ranked(ranker: Ranker, { logits, candidates, rows, lifts }: Evidence): Float32Array {
  const result = logits.slice();
  if (candidates.length === 0) return result;
  const own = rank(ranker, rows, rows.length / candidates.length);
  candidates.forEach((label, i) => (result[label] = own[i]! + (lifts?.[label] ?? 0)));
  return result;
}
