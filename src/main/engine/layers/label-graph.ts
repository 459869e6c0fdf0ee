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

const MOST_EDGES_TRIED = 24;

const rowOf = ({ shape: [labels = 0], values }: StoredArray, label: number) =>
  values.subarray(label * labels, (label + 1) * labels);

/** The neighbours whose messages weigh most with a label. */
export function strongestEdges(mixing: StoredArray, label: number): number[] {
  const row = rowOf(mixing, label);
  return [...row.keys()]
    .filter((other) => other !== label && row[other]! > 0)
    .sort((a, b) => row[b]! - row[a]!)
    .slice(0, MOST_EDGES_TRIED);
}

/** The mixing matrix as it would be if the graph lacked one edge. */
export function withoutEdge({ shape, values }: StoredArray, from: number, to: number): StoredArray {
  const changed = { shape, values: values.slice() };
  const row = rowOf(changed, to);
  const rest = 1 - row[from]!;
  row.forEach((weight, other) => (row[other] = other === from ? 0 : weight / rest));
  return changed;
}
