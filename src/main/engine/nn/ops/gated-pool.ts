import * as tf from '@tensorflow/tfjs';
import { dimensionsOf, kernel } from './kernel';
import { tokenMask } from './token-mask';

export const GATE_WIDTHS = [1, 3, 5];

export type GateWeights = {
  taps: tf.Tensor; // [9]: the three gates' kernels, end to end
  bias: tf.Tensor; // [3]
};

const logRelu = (x: tf.Tensor) => tf.log(tf.add(tf.relu(x), 1));

/**
 * With f(x) = ln(1 + max(0, x)) and c = f(maps) [articles, steps, filters]: each gate slides along every map
 * to give a = f(conv(c)), and c ∘ a is max-pooled over the article's tokens, to [articles, 3 filters].
 */
export const gatedPool = kernel((maps: tf.Tensor, lengths: Int32Array, { taps, bias }: GateWeights): tf.Tensor => {
  const steps = dimensionsOf(maps)[1];
  const c = tf.mul(logRelu(maps), tf.expandDims(tokenMask(lengths, steps, 1, 0), -1));
  const reach = GATE_WIDTHS.length - 1;
  const padded = tf.pad(c, [
    [0, 0],
    [reach, reach],
    [0, 0],
  ]);
  const biases = tf.unstack(bias);
  const pooled = tf.split(taps, GATE_WIDTHS).map((own, gate) => {
    const terms = Array.from({ length: own.size }, (_, k) =>
      tf.mul(tf.slice(padded, [0, reach - gate + k, 0], maps.shape), tf.slice(own, k, 1)),
    );
    return tf.max(tf.mul(c, logRelu(tf.add(tf.addN(terms), biases[gate]!))), 1);
  });
  return tf.concat(pooled, 1);
});
