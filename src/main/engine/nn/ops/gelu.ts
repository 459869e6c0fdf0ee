import * as tf from '@tensorflow/tfjs';
import { withGradient } from './kernel';

/** x Φ(x), where Φ is the normal distribution function. */
export const gelu = (x: tf.Tensor) =>
  withGradient({ x }, () => {
    const share = tf.add(tf.mul(tf.erf(tf.mul(x, Math.SQRT1_2)), 0.5), 0.5);
    return {
      value: tf.mul(x, share),
      saved: { x, share },
      gradients(dValue, saved) {
        const density = tf.exp(tf.sub(tf.mul(tf.square(saved.x), -0.5), Math.log(2 * Math.PI) / 2));
        return { x: tf.mul(dValue, tf.add(saved.share, tf.mul(saved.x, density))) };
      },
    };
  });
