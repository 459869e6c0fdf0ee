import * as tf from '@tensorflow/tfjs';
import { asRows, dimensionsOf, kernel, withGradient } from './kernel';
import { product } from './product';
import { tokenMask } from './token-mask';

/** Softmax of scores [articles, queries, steps] over each article's own tokens. */
export const maskedSoftmax = kernel((scores: tf.Tensor, lengths: Int32Array): tf.Tensor => {
  const [articles, , steps] = dimensionsOf(scores);
  return tf.softmax(tf.add(scores, tf.reshape(tokenMask(lengths, steps, 0, -1e9), [articles, 1, steps])));
});

/** `applied` is the weights after dropout, and `dApplied` its gradient. */
export const softmaxGradient = kernel((weights: tf.Tensor, applied: tf.Tensor, dApplied: tf.Tensor): tf.Tensor => {
  const weighted = tf.mul(applied, dApplied);
  return tf.sub(weighted, tf.mul(weights, tf.sum(weighted, -1, true)));
});

/** `maskedSoftmax` with a gradient. */
export const tokenSoftmax = (scores: tf.Tensor, lengths: Int32Array) =>
  withGradient({ scores }, () => {
    const weights = maskedSoftmax(scores, lengths);
    return {
      value: weights,
      saved: { weights },
      gradients: (dWeights, saved) => ({ scores: softmaxGradient(saved.weights, saved.weights, dWeights) }),
    };
  });

export type Attention = {
  queries: tf.Tensor; // [articles, queries, width], or [queries, width] for all the articles
  keys: tf.Tensor; // [articles, steps, width]
  values: tf.Tensor; // [articles, steps, valueWidth]
};

function scoreGradients({ queries, keys }: Attention, dScores: tf.Tensor) {
  if (queries.rank === 3)
    return { queries: product(dScores, keys), keys: product(dScores, queries, { transposeA: true }) };
  // Token by token, so that the products with the shared queries are each one large matrix.
  const byToken = asRows(tf.transpose(dScores, [0, 2, 1]));
  return {
    queries: product(byToken, asRows(keys), { transposeA: true }),
    keys: tf.reshape(product(byToken, queries), keys.shape),
  };
}

/**
 * Each query's own summary of the values: [articles, queries, valueWidth].
 * `dropout` [articles, queries, steps] multiplies the attention weights.
 */
export const attend = (inputs: Attention, lengths: Int32Array, dropout?: tf.Tensor) =>
  withGradient(inputs, () => {
    const weights = tf.tidy(() => maskedSoftmax(product(inputs.queries, inputs.keys, { transposeB: true }), lengths));
    const applied = dropout ? tf.mul(weights, dropout) : weights;
    return {
      value: product(applied, inputs.values),
      saved: { ...inputs, weights, applied },
      gradients(dValue, saved) {
        const dApplied = product(dValue, saved.values, { transposeB: true });
        return {
          ...scoreGradients(saved, softmaxGradient(saved.weights, saved.applied, dApplied)),
          values: product(saved.applied, dValue, { transposeA: true }),
        };
      },
    };
  });
