import * as tf from '@tensorflow/tfjs';
import { kernel } from './kernel';
import { product } from './product';

/** One GRU cell's weights. The gates lie side by side in the order r, u, n. */
export type GruWeights = {
  input: tf.Tensor; // [inputWidth, 3 width]
  state: tf.Tensor; // [width, 3 width]
  bias: tf.Tensor; // [4, width]: r, u, n's input side, n's state side
};

type Three = [tf.Tensor, tf.Tensor, tf.Tensor];

/**
 * The next state [rows, width] after reading x [rows, inputWidth], and what the same backend's `gruCellGradient` needs.
 * With `tf.matMul` as `times`, TensorFlow.js can differentiate this definition itself.
 */
export const gruCell = kernel(
  (x: tf.Tensor, state: tf.Tensor, weights: GruWeights, times: (a: tf.Tensor, b: tf.Tensor) => tf.Tensor = product) => {
    // One product a gate, since splitting the weights is far cheaper than splitting the results.
    const [inputR, inputU, inputN] = tf.split(weights.input, 3, 1) as Three;
    const [stateR, stateU, stateN] = tf.split(weights.state, 3, 1) as Three;
    const [biasR, biasU, biasInputN, biasStateN] = tf.unstack(weights.bias) as [...Three, tf.Tensor];
    const both = tf.concat([x, state], 1);
    const r = tf.sigmoid(tf.add(times(both, tf.concat([inputR, stateR])), biasR));
    const u = tf.sigmoid(tf.add(times(both, tf.concat([inputU, stateU])), biasU));
    const share = tf.add(times(state, stateN), biasStateN);
    const n = tf.tanh(tf.add(tf.add(times(x, inputN), biasInputN), tf.mul(r, share)));
    const held = tf.mul(u, tf.sub(state, n));
    return { next: tf.add(n, held), kept: { r, u, n, share, held } as Record<string, tf.Tensor> };
  },
);

/** Gradients of x · input and state · state, each [rows, 3 width], and of the state where it passes straight through. */
export const gruCellGradient = kernel((dNext: tf.Tensor, kept: Record<string, tf.Tensor>) => {
  const { r, u, n, share, held } = kept as Record<'r' | 'u' | 'n' | 'share' | 'held', tf.Tensor>;
  const state = tf.mul(dNext, u);
  const dCandidate = tf.sub(dNext, state);
  const dU = tf.mul(dCandidate, held);
  const dN = tanhGradient(n, dCandidate);
  const dR = sigmoidGradient(r, tf.mul(dN, share));
  return {
    fromInput: tf.concat([dR, dU, dN], 1) as tf.Tensor,
    fromState: tf.concat([dR, dU, tf.mul(dN, r)], 1) as tf.Tensor,
    state,
  };
});

/** The bias's gradient [..., 4, width], from the column sums [..., 3 width] of the gates' gradients. */
export const gruBiasGradient = kernel((inputSums: tf.Tensor, stateSums: tf.Tensor): tf.Tensor =>
  tf.reshape(tf.concat([inputSums, tf.split(stateSums, 3, -1)[2]!], -1), [...inputSums.shape.slice(0, -1), 4, -1]),
);

export const tanhGradient = kernel((y: tf.Tensor, dY: tf.Tensor): tf.Tensor => tf.mul(dY, tf.sub(1, tf.mul(y, y))));

export const sigmoidGradient = kernel((y: tf.Tensor, dY: tf.Tensor): tf.Tensor => tf.mul(dY, tf.mul(y, tf.sub(1, y))));
