import * as tf from '@tensorflow/tfjs';
import { asRows, dimensionsOf, kernel, withGradient } from './kernel';
import { product } from './product';
import { tokenMask } from './token-mask';

/** Softmax of scores [articles, labels, steps] over each article's own tokens. */
export const maskedSoftmax = kernel((scores: tf.Tensor, lengths: Int32Array): tf.Tensor => {
  const [articles, , steps] = dimensionsOf(scores);
  return tf.softmax(tf.add(scores, tf.reshape(tokenMask(lengths, steps, 0, -1e9), [articles, 1, steps])));
});

/** `applied` is the weights after dropout, and `dApplied` its gradient. */
export const softmaxGradient = kernel((weights: tf.Tensor, applied: tf.Tensor, dApplied: tf.Tensor): tf.Tensor => {
  const weighted = tf.mul(applied, dApplied);
  return tf.sub(weighted, tf.mul(weights, tf.sum(weighted, -1, true)));
});

/**
 * Each label's own summary [articles, labels, width] of states [articles, steps, width].
 * `dropout` [articles, labels, steps] multiplies the attention weights.
 */
export const labelAttention = (states: tf.Tensor, queries: tf.Tensor, lengths: Int32Array, dropout?: tf.Tensor) =>
  withGradient({ states, queries }, () => {
    const weights = tf.tidy(() => maskedSoftmax(product(queries, states, { transposeB: true }), lengths));
    const applied = dropout ? tf.mul(weights, dropout) : weights;
    return {
      value: product(applied, states),
      saved: { states, queries, weights, applied },
      gradients(dValue, saved) {
        const dApplied = product(dValue, saved.states, { transposeB: true });
        // Token by token, so that the products with the shared queries are each one large matrix.
        const dScores = asRows(tf.transpose(softmaxGradient(saved.weights, saved.applied, dApplied), [0, 2, 1]));
        const throughScores = tf.reshape(product(dScores, saved.queries), states.shape);
        return {
          states: tf.add(product(saved.applied, dValue, { transposeA: true }), throughScores),
          queries: product(dScores, asRows(saved.states), { transposeA: true }),
        };
      },
    };
  });
