import * as tf from '@tensorflow/tfjs';

/** [articles, steps], with one value on tokens and another on padding. */
export function tokenMask(lengths: Int32Array, steps: number, onToken: number, onPadding: number): tf.Tensor {
  const mask = new Float32Array(lengths.length * steps).fill(onPadding);
  lengths.forEach((length, article) => mask.fill(onToken, article * steps, article * steps + length));
  return tf.tensor(mask, [lengths.length, steps]);
}
