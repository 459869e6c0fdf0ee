import * as tf from '@tensorflow/tfjs';
import { gruGates, type GruWeights } from './gru-gates';
import { dimensionsOf, kernel } from './kernel';
import { tokenMask } from './token-mask';

/**
 * Reads x [articles, steps, inputWidth] in both directions, to states [articles, steps, 2 width].
 * Each weight has a leading axis for the direction. States past an article's length are zero.
 * This definition is differentiated by TensorFlow.js; every backend registers a fused one.
 */
export const biGru = kernel((x: tf.Tensor, lengths: Int32Array, weights: GruWeights): tf.Tensor => {
  const [articles, steps] = dimensionsOf(x);
  const width = weights.bias.shape[2]!;
  const inputs = tf.unstack(x, 1);
  const present = tf.split(tokenMask(lengths, steps, 1, 0), steps, 1);

  const directions = [0, 1].map((direction) => {
    const of = (weight: tf.Tensor) => tf.unstack(weight)[direction]!;
    const [input, recurrent, bias] = [of(weights.input), of(weights.state), of(weights.bias)];
    const states: tf.Tensor[] = [];
    let state: tf.Tensor = tf.zeros([articles, width]);
    for (let i = 0; i < steps; i++) {
      const step = direction === 0 ? i : steps - 1 - i;
      const fromInput = tf.matMul(inputs[step]!, input);
      const { next } = gruGates.portable({ fromInput, fromState: tf.matMul(state, recurrent), bias, state });
      states[step] = state = tf.mul(next, present[step]!);
    }
    return tf.stack(states, 1);
  });
  return tf.concat(directions, 2);
});
