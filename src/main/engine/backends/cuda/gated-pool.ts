import * as tf from '@tensorflow/tfjs';
import { GATE_WIDTHS, type gatedPool } from '../../nn/ops/gated-pool';
import { dimensionsOf, withGradient } from '../../nn/ops/kernel';
import { product } from '../../nn/ops/product';
import { tokenMask } from '../../nn/ops/token-mask';
import { execute } from '../native/execute';

const GATES = GATE_WIDTHS.length;
const WIDEST = Math.max(...GATE_WIDTHS);
const REACH = (WIDEST - 1) / 2;

const logRelu = (x: tf.Tensor) => execute('Log1p', [execute('Relu', [x])]);

/** Its slope is 1 / (1 + x), which is e^-y, wherever y is above zero. */
const logReluGradient = (y: tf.Tensor, dY: tf.Tensor) => execute('ReluGrad', [tf.mul(dY, tf.exp(tf.neg(y))), y]);

/** The value of maps [articles, steps, filters] that lies `by` tokens further on. */
const shifted = (maps: tf.Tensor, by: number) =>
  tf.slice(
    tf.pad(maps, [
      [0, 0],
      [REACH, REACH],
      [0, 0],
    ]),
    [0, REACH + by, 0],
    maps.shape,
  );

const windowsOf = (c: tf.Tensor) =>
  tf.reshape(tf.stack(Array.from({ length: WIDEST }, (_, k) => shifted(c, k - REACH))), [WIDEST, -1]);

/** With their taps padded to the widest, the three gates are one product. */
export const gatedPoolOnCard: typeof gatedPool.portable = (maps, lengths, { taps: joined, bias }) => {
  const [articles, steps] = dimensionsOf(maps);
  const margin = ({ size }: tf.Tensor) => (WIDEST - size) / 2;
  const taps = tf.stack(tf.split(joined, GATE_WIDTHS).map((own) => tf.pad(own, [[margin(own), margin(own)]])));
  return withGradient({ maps, taps, bias }, () => {
    const c = tf.mul(logRelu(maps), tf.expandDims(tokenMask(lengths, steps, 1, 0), -1));
    const gatesOf = () => logRelu(tf.add(product(taps, windowsOf(c)), tf.expandDims(bias, 1)));
    const a = tf.tidy(() => tf.reshape(gatesOf(), [GATES, ...maps.shape]));
    const gated = tf.mul(a, c);
    return {
      value: tf.reshape(tf.transpose(tf.max(gated, 2), [1, 0, 2]), [articles, -1]),
      // As floats, since TensorFlow compares whole numbers on the CPU.
      saved: { c, a, taps, best: tf.cast(tf.argMax(gated, 2), 'float32') },
      gradients(dValue, saved) {
        const isBest = tf.equal(tf.expandDims(saved.best, 2), tf.reshape(tf.range(0, steps), [steps, 1]));
        const dBest = tf.transpose(tf.reshape(dValue, [articles, GATES, 1, -1]), [1, 0, 2, 3]);
        const dGated = tf.mul(tf.cast(isBest, 'float32'), dBest);
        const dSums = tf.reshape(logReluGradient(saved.a, tf.mul(dGated, saved.c)), [GATES, -1]);
        const dWindows = tf.reshape(product(saved.taps, dSums, { transposeA: true }), [WIDEST, ...saved.c.shape]);
        const throughGates = tf.unstack(dWindows).map((own, k) => shifted(own, REACH - k));
        return {
          maps: logReluGradient(saved.c, tf.addN([tf.sum(tf.mul(dGated, saved.a), 0), ...throughGates])),
          taps: product(dSums, windowsOf(saved.c), { transposeB: true }),
          bias: tf.sum(dSums, 1),
        };
      },
    };
  });
};
