import { positivesOf } from '../../../../shared/examples';
import type { StoredArray } from '../../kinds/kind';
import { rowOf, stacked, sumOf } from './vectors';

type Examples = { cells: Uint8Array }[];

/** How often each two labels occur together. Every label is its own neighbour, even one with no example. */
function cooccurrences(examples: Examples, labels: number): Float64Array[] {
  const together = Array.from({ length: labels }, () => new Float64Array(labels));
  for (const { cells } of examples) {
    const positives = positivesOf(cells);
    for (const i of positives) for (const j of positives) together[i]![j]!++;
  }
  together.forEach((row, i) => (row[i] ||= 1));
  return together;
}

/** A[i][j] = p(j | i) */
const labelGraph = (examples: Examples, labels: number): Float64Array[] =>
  cooccurrences(examples, labels).map((row, i) => row.map((count) => count / row[i]!));

/** Every network stores its graph this way: row i weighs the messages to label i, and sums to 1. */
const asMixing = (rows: Float64Array[]): StoredArray =>
  stacked(
    rows.map((row) => {
      const total = sumOf(row);
      return row.map((weight) => weight / total);
    }),
  );

/** FMLG's: label i hears j in proportion to A[j][i]. */
export function mixingMatrix(examples: Examples, labels: number): StoredArray {
  const graph = labelGraph(examples, labels);
  return asMixing(graph.map((row, i) => row.map((_, j) => graph[j]![i]!)));
}

/** CS-GAT's: the counts C as D^-½ C D^-½. */
export function degreeNormalised(examples: Examples, labels: number): StoredArray {
  const counts = cooccurrences(examples, labels);
  const degrees = counts.map(sumOf);
  return asMixing(counts.map((row, i) => row.map((count, j) => count / Math.sqrt(degrees[i]! * degrees[j]!))));
}

/** TMLLGCN's: P[i][j] = max(0, p(j | i) − μ), with a diagonal of 1. */
export const completionMatrix = (examples: Examples, labels: number, mu: number): StoredArray =>
  asMixing(labelGraph(examples, labels).map((row, i) => row.map((p, j) => (i === j ? 1 : Math.max(0, p - mu)))));

const MOST_EDGES_TRIED = 24;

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
