// The graph of training articles and words, with Â = D^-½ (A + I) D^-½. Only its word nodes are stored: any article attaches to those.
import { filled } from '../layers/initial-weights';
import { addScaled, rowOf, sumOf, type Table } from '../layers/vectors';
import type { StoredArray } from '../../kinds/kind';
import { storedList } from '../../kinds/stored-list';
import type { Edges } from './article-edges';
import type { SparseRows } from './word-pairs';

export type WordGraph = {
  /** X for the words, and (Â X) for the words. */
  nodes: Table;
  gathered: Table;
  /** Each word's D^-½. */
  scales: StoredArray;
  /** One number, by which an article's row of Â sums to 1 on average. Without it the layers learn slowly. */
  gain: StoredArray;
};

/** An article's row of Â: its weight on itself, and on its words. */
export function attach(
  { words, weights }: Edges,
  { scales, gain }: Pick<WordGraph, 'scales' | 'gain'>,
): Edges & { self: number } {
  const [degree, factor] = [1 + sumOf(weights), gain.values[0]!];
  return {
    words,
    weights: weights.map((weight, i) => (factor * weight * scales.values[words[i]!]!) / Math.sqrt(degree)),
    self: factor / degree,
  };
}

export function buildWordGraph(
  nodes: Table,
  pairs: SparseRows,
  articles: { edges: Edges; node: Float32Array }[],
): WordGraph {
  const { starts, columns, values } = pairs;
  const degrees = new Float32Array(nodes.shape[0]!).map(
    (_, word) => 1 + sumOf(values.subarray(starts[word], starts[word + 1])),
  );
  for (const { edges } of articles) edges.words.forEach((word, i) => (degrees[word]! += edges.weights[i]!));
  const scales = degrees.map((degree) => 1 / Math.sqrt(degree));

  const gathered = filled(nodes.shape);
  scales.forEach((scale, word) => {
    const sum = rowOf(gathered, word);
    addScaled(sum, rowOf(nodes, word), scale * scale);
    for (let entry = starts[word]!; entry < starts[word + 1]!; entry++)
      addScaled(sum, rowOf(nodes, columns[entry]!), scale * values[entry]! * scales[columns[entry]!]!);
  });
  const plain = { scales: storedList(scales), gain: storedList(Float32Array.of(1)) };
  let total = 0;
  for (const { edges, node } of articles) {
    const { words, weights, self } = attach(edges, plain);
    words.forEach((word, i) => addScaled(rowOf(gathered, word), node, weights[i]!));
    total += self + sumOf(weights);
  }
  return { nodes, gathered, scales: plain.scales, gain: storedList(Float32Array.of(articles.length / total)) };
}
