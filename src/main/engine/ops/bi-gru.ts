import * as tf from '@tensorflow/tfjs';
import { gruBiasGradient, gruCell, type GruWeights } from './gru-cell';
import { dimensionsOf, kernel } from './kernel';
import { product, sumRows } from './product';
import { tokenMask } from './token-mask';

/**
 * Reads x [articles, steps, inputWidth] in both directions, to states [articles, steps, 2 width].
 * Each weight has a leading axis for the direction. States past an article's length are zero.
 * `words` [articles × steps] may promise that tokens with the same number have the same x, which saves work.
 * This definition is differentiated by TensorFlow.js; every backend registers a fused one.
 */
export const biGru = kernel(
  (x: tf.Tensor, lengths: Int32Array, weights: GruWeights, _words?: Int32Array): tf.Tensor => {
    const [articles, steps] = dimensionsOf(x);
    const width = weights.bias.shape[2]!;
    const inputs = tf.unstack(x, 1);
    const present = tf.split(tokenMask(lengths, steps, 1, 0), steps, 1);

    const directions = [0, 1].map((direction) => {
      const of = (weight: tf.Tensor) => tf.unstack(weight)[direction]!;
      const cell = { input: of(weights.input), state: of(weights.state), bias: of(weights.bias) };
      const states: tf.Tensor[] = [];
      let state: tf.Tensor = tf.zeros([articles, width]);
      for (let i = 0; i < steps; i++) {
        const step = direction === 0 ? i : steps - 1 - i;
        const { next } = gruCell.portable(inputs[step]!, state, cell, tf.matMul);
        states[step] = state = tf.mul(next, present[step]!);
      }
      return tf.stack(states, 1);
    });
    return tf.concat(directions, 2);
  },
);

/**
 * For fused kernels: the gradients of x [rows, inputWidth] and the weights,
 * from the states before each step [2, rows, width] and the gates' gradients [2, rows, 3 width].
 */
export function biGruGradients({
  x,
  input,
  previous,
  dFromInput,
  dFromState,
}: Record<'x' | 'input' | 'previous' | 'dFromInput' | 'dFromState', tf.Tensor>) {
  const sums = (dGates: tf.Tensor) => tf.stack(tf.unstack(dGates).map((rows) => sumRows(rows)));
  return {
    x: tf.addN(tf.unstack(product(dFromInput, input, { transposeB: true }))),
    input: product(x, dFromInput, { transposeA: true }),
    state: product(previous, dFromState, { transposeA: true }),
    bias: gruBiasGradient(sums(dFromInput), sums(dFromState)),
  };
}
