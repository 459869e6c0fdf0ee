import * as tf from '@tensorflow/tfjs';
import { kernel } from './kernel';

/** One GRU cell's weights. The gates lie side by side in the order r, u, n. */
export type GruWeights = {
  input: tf.Tensor; // [inputWidth, 3 width]
  state: tf.Tensor; // [width, 3 width]
  bias: tf.Tensor; // [4, width]: r, u, n's input side, n's state side
};

export type GateInputs = {
  fromInput: tf.Tensor; // [rows, 3 width]
  fromState: tf.Tensor; // [rows, 3 width]
  bias: tf.Tensor;
  state: tf.Tensor; // [rows, width]
};

type Three = [tf.Tensor, tf.Tensor, tf.Tensor];

/** The next state, and whatever the same backend's `gruGatesGradient` wants kept. */
export const gruGates = kernel(({ fromInput, fromState, bias, state }: GateInputs) => {
  const [inputR, inputU, inputN] = tf.split(fromInput, 3, 1) as Three;
  const [stateR, stateU, stateN] = tf.split(fromState, 3, 1) as Three;
  const [biasR, biasU, biasInputN, biasStateN] = tf.unstack(bias) as [...Three, tf.Tensor];
  const r = tf.sigmoid(tf.add(tf.add(inputR, stateR), biasR));
  const u = tf.sigmoid(tf.add(tf.add(inputU, stateU), biasU));
  const share = tf.add(stateN, biasStateN);
  const n = tf.tanh(tf.add(tf.add(inputN, biasInputN), tf.mul(r, share)));
  const held = tf.mul(u, tf.sub(state, n));
  return { next: tf.add(n, held), kept: { r, u, n, share, held } as Record<string, tf.Tensor> };
});

/** Gradients of the gates' inputs. The bias's follows from the first two. */
export const gruGatesGradient = kernel((dNext: tf.Tensor, kept: Record<string, tf.Tensor>) => {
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

export const tanhGradient = kernel((y: tf.Tensor, dY: tf.Tensor): tf.Tensor => tf.mul(dY, tf.sub(1, tf.mul(y, y))));

export const sigmoidGradient = kernel((y: tf.Tensor, dY: tf.Tensor): tf.Tensor => tf.mul(dY, tf.mul(y, tf.sub(1, y))));
