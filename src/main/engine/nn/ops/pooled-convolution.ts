import * as tf from '@tensorflow/tfjs';
import { convolve } from './convolve';
import { kernel } from './kernel';
import { tokenMask } from './token-mask';

/**
 * Each filter's highest answer along x [articles, steps, from], as [articles, sets × to].
 * The sets of filters [window, from, to] differ only in their windows.
 */
export const pooledConvolution = kernel((x: tf.Tensor, lengths: Int32Array, filters: tf.Tensor[]): tf.Tensor => {
  // Padded with zeros to the widest, the filters make one product, which is faster than several.
  const widest = Math.max(...filters.map(({ shape }) => shape[0]!));
  const padded = filters.map((own) => {
    const window = own.shape[0]!;
    const before = ((widest - 1) >> 1) - ((window - 1) >> 1);
    return tf.pad(own, [
      [before, widest - window - before],
      [0, 0],
      [0, 0],
    ]);
  });
  const joined = tf.concat(padded, 2);
  const maps = convolve(x, lengths, joined, tf.zeros([joined.shape[2]!]));
  return tf.max(tf.add(maps, tf.expandDims(tokenMask(lengths, x.shape[1]!, 0, -1e9), -1)), 1);
});
