import * as tf from '@tensorflow/tfjs';
import { gruCell } from './gru-cell';
import { dimensionsOf, kernel } from './kernel';
import { product } from './product';
import { tokenMask } from './token-mask';

/** An LSTM's four gates lie side by side in the order i, f, g, o. A GRU has three. */
export type CellWeights = {
  input: tf.Tensor; // [inputWidth, gates × width]
  state: tf.Tensor; // [width, gates × width]
  bias: tf.Tensor; // [4, width]
};

export const LSTM_GATES = 4;

export const gatesOf = ({ state }: Pick<CellWeights, 'state'>) => state.shape.at(-1)! / state.shape.at(-2)!;

type Carried = [state: tf.Tensor, memory: tf.Tensor];

/**
 * Reads x [articles, steps, inputWidth] in both directions, to states [articles, steps, 2 width].
 * Each weight has a leading axis for the direction. States past an article's length are zero.
 * `words` [articles × steps] may promise that tokens with the same number have the same x, which saves work.
 * This definition is differentiated by TensorFlow.js; every backend registers a fused one.
 */
const readingBothWays = (advance: (x: tf.Tensor, carried: Carried, cell: CellWeights) => Carried) =>
  kernel((x: tf.Tensor, lengths: Int32Array, weights: CellWeights, _words?: Int32Array): tf.Tensor => {
    const [articles, steps] = dimensionsOf(x);
    const zeros = tf.zeros([articles, weights.bias.shape[2]!]);
    const inputs = tf.unstack(x, 1);
    const present = tf.split(tokenMask(lengths, steps, 1, 0), steps, 1);

    const directions = [0, 1].map((direction) => {
      const of = (weight: tf.Tensor) => tf.unstack(weight)[direction]!;
      const cell = { input: of(weights.input), state: of(weights.state), bias: of(weights.bias) };
      const states: tf.Tensor[] = [];
      let carried: Carried = [zeros, zeros];
      for (let i = 0; i < steps; i++) {
        const step = direction === 0 ? i : steps - 1 - i;
        carried = advance(inputs[step]!, carried, cell).map((part) => tf.mul(part, present[step]!)) as Carried;
        states[step] = carried[0];
      }
      return tf.stack(states, 1);
    });
    return tf.concat(directions, 2);
  });

export const biGru = readingBothWays((x, [state, memory], cell) => [
  gruCell.portable(x, state, cell, tf.matMul).next,
  memory,
]);

export const biLstm = readingBothWays((x, [state, memory], cell) => {
  const sums = tf.add(tf.add(tf.matMul(x, cell.input), tf.matMul(state, cell.state)), tf.reshape(cell.bias, [-1]));
  const [i, f, g, o] = tf.split(sums, LSTM_GATES, 1);
  const next = tf.add(tf.mul(tf.sigmoid(f!), memory), tf.mul(tf.sigmoid(i!), tf.tanh(g!)));
  return [tf.mul(tf.sigmoid(o!), tf.tanh(next)), next];
});

export type Recurrence = typeof biGru.portable;

type BackwardPass = Record<'x' | 'input' | 'previous' | 'dFromInput' | 'dFromState', tf.Tensor>;

/**
 * For fused kernels: the gradients of the two weights, and of x [rows, inputWidth] in each direction,
 * from the states before each step [2, rows, width] and the gates' gradients [2, rows, gates × width].
 */
export const recurrenceProducts = ({ x, input, previous, dFromInput, dFromState }: BackwardPass) => ({
  byDirection: product(dFromInput, input, { transposeB: true }),
  input: product(x, dFromInput, { transposeA: true }),
  state: product(previous, dFromState, { transposeA: true }),
});
