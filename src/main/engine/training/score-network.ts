import * as tf from '@tensorflow/tfjs';
import type { Logits } from '../models/kind';
import type { Network, NetworkSettings, Weights } from '../models/network';
import { lookup } from '../ops/lookup';
import { byLength, tokenBatch } from './batches';

/** Logits for encoded articles, in their order. */
export async function scoreNetwork<S extends NetworkSettings>(
  network: Network<S>,
  settings: S,
  weights: Weights,
  articles: Int32Array[],
): Promise<Logits> {
  const result: Logits = [];
  let previous: Promise<void> | undefined;
  for (const members of byLength(
    articles.map((ids, index) => ({ ids, index })),
    settings.batchSize,
  )) {
    const { lengths, steps, words, positions } = tokenBatch(members);
    const logits = tf.tidy(() => {
      const vectors = lookup(
        weights.embedding!,
        positions.map((position) => words[position]!),
      );
      return network.logits(
        weights,
        { embedded: tf.reshape(vectors, [lengths.length, steps, -1]), lengths, words: positions },
        settings,
      );
    });
    // A GPU works on this batch while the last one is read.
    await previous;
    previous = logits.data<'float32'>().then((values) => {
      const labels = logits.shape[1]!;
      members.forEach(({ index }, row) => (result[index] = values.slice(row * labels, (row + 1) * labels)));
      logits.dispose();
    });
  }
  await previous;
  return result;
}
