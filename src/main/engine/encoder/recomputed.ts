import * as tf from '@tensorflow/tfjs';
import { withGradient } from '../nn/ops/kernel';
import type { Weights } from '../nn/training/trainable';

/** Gives the same value and gradients as `compute`, but keeps only its inputs, and runs it again for the gradients. */
export const recomputed = (inputs: Weights, compute: (inputs: Weights) => tf.Tensor): tf.Tensor =>
  withGradient(inputs, () => ({
    value: compute(inputs),
    saved: inputs,
    gradients(dValue, saved) {
      // TensorFlow.js has one tape, which an inner gradient would leave empty for the outer one.
      const { state } = tf.engine();
      const outer = state.activeTape;
      const gradients = tf.grads(() => compute(saved))(Object.values(saved), dValue);
      state.activeTape = outer;
      return Object.fromEntries(Object.keys(saved).map((name, i) => [name, gradients[i]!]));
    },
  }));
