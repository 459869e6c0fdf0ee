import * as tf from '@tensorflow/tfjs';
import { simdBiGru } from '../simd/bi-gru';
import type { biGru } from './bi-gru';
import { withGradient } from './kernel';

const valuesOf = (tensor: tf.Tensor) => tensor.dataSync<'float32'>();

/** A recurrence is hundreds of small steps, and TensorFlow spends longer dispatching each than computing it. */
export const biGruOnSimd: typeof biGru.portable = (x, lengths, { input, state, bias }) => {
  const forGradient = tf.engine().isTapeOn();
  return withGradient({ x, input, state, bias }, () => {
    const steps = x.shape[1]!;
    const arrays = { x: valuesOf(x), input: valuesOf(input), state: valuesOf(state), bias: valuesOf(bias) };
    const { states, gradients } = simdBiGru(arrays, lengths, steps, forGradient);
    return {
      value: tf.tensor(states, [lengths.length, steps, 2 * bias.shape[2]!]),
      saved: {},
      gradients(dStates) {
        const d = gradients(valuesOf(dStates));
        return {
          x: tf.tensor(d.x, x.shape),
          input: tf.tensor(d.input, input.shape),
          state: tf.tensor(d.state, state.shape),
          bias: tf.tensor(d.bias, bias.shape),
        };
      },
    };
  });
};
