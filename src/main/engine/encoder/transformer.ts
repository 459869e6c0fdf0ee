// BERT's arithmetic.
import * as tf from '@tensorflow/tfjs';
import { rowOf } from '../nn/layers/vectors';
import { attend } from '../nn/ops/attention';
import { gelu } from '../nn/ops/gelu';
import { dimensionsOf } from '../nn/ops/kernel';
import { layerNorm } from '../nn/ops/layer-norm';
import { dense, times } from '../nn/ops/product';
import { tokenMask } from '../nn/ops/token-mask';
import { pickKeys } from '../nn/training/arrays';
import { stepsFor } from '../nn/training/batches';
import type { Encoded, Weights } from '../nn/training/trainable';
import { recomputed } from './recomputed';
import type { StoredEncoder } from './stored';

type Design = Pick<StoredEncoder['design'], 'heads' | 'epsilon'>;

/** What the layers that learn may hold in all, and about how much of it each weight and each number in a kept state takes. */
const BYTES = { most: 2.9e9, aWeight: 28, aState: 200 };

export interface States {
  states: tf.Tensor; // [articles, steps, width]
  lengths: Int32Array;
}

export function embedPieces({ pieces, positions, design }: StoredEncoder, w: Weights, articles: Encoded[]): States {
  const lengths = Int32Array.from(articles, ({ ids }) => ids.length);
  const [steps, width] = [stepsFor(lengths), pieces.shape[1]!];
  const sums = new Float32Array(articles.length * steps * width);
  articles.forEach(({ ids }, article) =>
    ids.forEach((id, step) => {
      const [piece, position, start] = [rowOf(pieces, id), rowOf(positions, step), (article * steps + step) * width];
      for (let i = 0; i < width; i++) sums[start + i] = piece[i]! + position[i]!;
    }),
  );
  const embedded = tf.tensor(sums, [articles.length, steps, width]);
  return { states: layerNorm(embedded, w.inputNorm!, w.inputNormBias!, design.epsilon), lengths };
}

function oneLayer({ states: x, lengths }: States, w: Weights, layer: number, { heads, epsilon }: Design): tf.Tensor {
  const [articles, steps, width] = dimensionsOf(x);
  const pair = (name: string) => [w[`${layer}.${name}`]!, w[`${layer}.${name}Bias`]!] as const;
  const swapped = (tensor: tf.Tensor, first: number, second: number) =>
    tf.transpose(tf.reshape(tensor, [articles, first, second, -1]), [0, 2, 1, 3]);
  const byHead = (name: string) =>
    tf.reshape(swapped(dense(x, ...pair(name)), steps, heads), [articles * heads, steps, -1]);

  const attended = attend(
    { queries: tf.mul(byHead('query'), Math.sqrt(heads / width)), keys: byHead('key'), values: byHead('value') },
    new Int32Array(articles * heads).map((_, head) => lengths[Math.floor(head / heads)]!),
  );
  const joined = tf.reshape(swapped(attended, heads, steps), x.shape);
  const middle = layerNorm(tf.add(x, dense(joined, ...pair('attended'))), ...pair('firstNorm'), epsilon);
  const changes = dense(gelu(dense(middle, ...pair('widening'))), ...pair('narrowing'));
  return layerNorm(tf.add(middle, changes), ...pair('secondNorm'), epsilon);
}

/** Runs the layers from `from` up to `to`. */
export function throughLayers(
  { states, lengths }: States,
  w: Weights,
  design: Design,
  from: number,
  to: number,
): States {
  for (let layer = from; layer < to; layer++) states = tf.tidy(() => oneLayer({ states, lengths }, w, layer, design));
  return { states, lengths };
}

/** How many layers have room to keep what their gradients need. The others compute it again, which takes a third longer. */
export function layersKept(tuned: number, pieces: number, width: number): number {
  const weights = tuned * 12 * width ** 2;
  const room = (BYTES.most - weights * BYTES.aWeight) / (pieces * width * BYTES.aState);
  return Math.max(0, Math.min(tuned, Math.floor(room)));
}

/** Runs the layers from `from` up to the last, with gradients that fit in memory. */
export function throughTunedLayers(
  { states, lengths }: States,
  w: Weights,
  design: StoredEncoder['design'],
  from: number,
  kept = layersKept(design.layers - from, states.shape[0]! * states.shape[1]!, states.shape[2]!),
): States {
  const firstKept = design.layers - kept;
  for (let layer = from; layer < firstKept; layer++) {
    const inputs = { states, ...pickKeys(w, (name) => name.startsWith(`${layer}.`)) };
    states = recomputed(inputs, (own) => tf.tidy(() => oneLayer({ states: own.states!, lengths }, own, layer, design)));
  }
  return throughLayers({ states, lengths }, w, design, firstKept, design.layers);
}

/** The mean state of each article: [articles, width]. */
export function pooled({ states, lengths }: States): tf.Tensor {
  const shares = tf.div(
    tokenMask(lengths, states.shape[1]!, 1, 0),
    tf.tensor(Float32Array.from(lengths), [lengths.length, 1]),
  );
  return tf.squeeze(times(tf.expandDims(shares, 1), states), [1]);
}

export const encodeBatch = (encoder: StoredEncoder, w: Weights, articles: Encoded[]): States =>
  throughLayers(embedPieces(encoder, w, articles), w, encoder.design, 0, encoder.design.layers);
