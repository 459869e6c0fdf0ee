import { positivesOf } from '../../../shared/examples';
import type { StoredArray } from '../models/kind';

/** A[i][j] = p(j | i). Every label is its own neighbour, even one with no example. */
export function labelGraph(examples: { cells: Uint8Array }[], labels: number): Float64Array[] {
  const together = Array.from({ length: labels }, () => new Float64Array(labels));
  for (const { cells } of examples) {
    const positives = positivesOf(cells);
    for (const i of positives) for (const j of positives) together[i]![j]!++;
  }
  return together.map((row, i) => row.map((count, j) => (i === j ? 1 : count / (row[i] || 1))));
}

/** Row i weighs the messages to label i: A[j][i] / Σ_j A[j][i]. */
export function mixingMatrix(examples: { cells: Uint8Array }[], labels: number): StoredArray {
  const graph = labelGraph(examples, labels);
  const values = new Float32Array(labels * labels);
  for (let i = 0; i < labels; i++) {
    const incoming = graph.map((row) => row[i]!);
    const total = incoming.reduce((a, b) => a + b);
    values.set(
      incoming.map((weight) => weight / total),
      i * labels,
    );
  }
  return { shape: [labels, labels], values };
}
