import * as tf from '@tensorflow/tfjs';
import type { Logits } from '../../../ml/examples';
import { gatherRows } from '../ops/lookup';
import { byLength } from './batches';
import type { Encoded, Trainable, Weights } from './trainable';

/** A row for each article, in their order, from a function of batches. */
export async function inBatches<Article extends Encoded>(
  articles: Article[],
  batchSize: number,
  compute: (members: Article[]) => tf.Tensor,
): Promise<Float32Array[]> {
  const result: Float32Array[] = [];
  let previous: Promise<void> | undefined;
  for (const members of byLength(
    articles.map((article, index) => ({ ...article, index })),
    batchSize,
  )) {
    const rows = tf.tidy(() => compute(members));
    // A GPU works on this batch while the last one is read.
    await previous;
    previous = rows.data<'float32'>().then((values) => {
      const width = rows.shape[1]!;
      members.forEach(({ index }, row) => (result[index] = values.slice(row * width, (row + 1) * width)));
      rows.dispose();
    });
  }
  await previous;
  return result;
}

export async function scoreNetwork<Article extends Encoded>(
  network: Trainable<Article>,
  { batchSize }: { batchSize: number },
  weights: Weights,
  articles: Article[],
): Promise<Logits> {
  const derived = tf.tidy(() => network.derived?.(weights) ?? {});
  try {
    return await inBatches(articles, (network.scoringBatches ?? 1) * batchSize, (members) => {
      const { rows, logits } = network.read(members, 'scoring');
      return logits({ ...weights, ...derived, ...(rows && { embedding: gatherRows(weights.embedding!, rows) }) });
    });
  } finally {
    tf.dispose(derived);
  }
}
