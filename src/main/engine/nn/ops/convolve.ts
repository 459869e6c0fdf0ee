import * as tf from '@tensorflow/tfjs';
import { asRows, dimensionsOf, withGradient } from './kernel';
import { gatherRows } from './lookup';
import { addBias, product, sumRows } from './product';

/** A row for each token, with the tokens at these offsets from it side by side. Beyond its article they are zero. */
function windowsOf(x: tf.Tensor, lengths: Int32Array, offsets: number[]): tf.Tensor {
  const [articles, steps, width] = dimensionsOf(x);
  const zeroRow = articles * steps;
  const ids = new Int32Array(zeroRow * offsets.length).fill(zeroRow);
  lengths.forEach((length, article) => {
    for (let step = 0; step < length; step++) {
      const row = article * steps + step;
      for (let k = 0; k < offsets.length; k++) {
        const other = step + offsets[k]!;
        if (other >= 0 && other < length) ids[row * offsets.length + k] = row + offsets[k]!;
      }
    }
  });
  return tf.reshape(gatherRows(tf.concat([asRows(x), tf.zeros([1, width])]), ids), [zeroRow, -1]);
}

/**
 * Slides filters [window, from, to] along x [articles, steps, from], centred on each token.
 * Padding is never read, and what is written there means nothing.
 */
export const convolve = (x: tf.Tensor, lengths: Int32Array, filters: tf.Tensor, bias: tf.Tensor) =>
  withGradient({ x, filters, bias }, () => {
    const [window, from, to] = dimensionsOf(filters);
    const offsets = Array.from({ length: window }, (_, k) => k - ((window - 1) >> 1));
    const windows = windowsOf(x, lengths, offsets);
    return {
      value: tf.reshape(addBias(product(windows, asRows(filters)), bias), [...x.shape.slice(0, 2), to]),
      saved: { windows, filters },
      gradients(dValue, saved) {
        const mirrored = offsets.map((offset) => -offset);
        const turned = tf.reshape(tf.transpose(saved.filters, [0, 2, 1]), [-1, from]);
        return {
          x: tf.reshape(product(windowsOf(dValue, lengths, mirrored), turned), x.shape),
          filters: tf.reshape(product(saved.windows, asRows(dValue), { transposeA: true }), filters.shape),
          bias: sumRows(dValue),
        };
      },
    };
  });
