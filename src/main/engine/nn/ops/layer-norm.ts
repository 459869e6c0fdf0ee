import * as tf from '@tensorflow/tfjs';
import { withGradient } from './kernel';
import { addBias, sumRows } from './product';

const meanOfRow = (x: tf.Tensor) => tf.mean(x, -1, true);

export const layerNorm = (x: tf.Tensor, scale: tf.Tensor, shift: tf.Tensor, epsilon: number) =>
  withGradient({ x, scale, shift }, () => {
    const centred = tf.sub(x, meanOfRow(x));
    const inverseSpread = tf.rsqrt(tf.add(meanOfRow(tf.square(centred)), epsilon));
    const standard = tf.mul(centred, inverseSpread);
    return {
      value: addBias(tf.mul(standard, scale), shift),
      saved: { standard, inverseSpread, scale },
      gradients(dValue, saved) {
        const d = tf.mul(dValue, saved.scale);
        const along = tf.mul(saved.standard, meanOfRow(tf.mul(d, saved.standard)));
        return {
          x: tf.mul(tf.sub(tf.sub(d, meanOfRow(d)), along), saved.inverseSpread),
          scale: sumRows(tf.mul(dValue, saved.standard)),
          shift: sumRows(dValue),
        };
      },
    };
  });
