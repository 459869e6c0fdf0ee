import * as tf from '@tensorflow/tfjs';
import { simdRecurrence } from '../../../ml/simd/recurrence';
import { copyOf, valuesOf, withGradient } from '../../nn/ops/kernel';
import { recurrenceGradients, type Recurrence } from '../../nn/ops/recurrence';

/** A recurrence is hundreds of small steps, and TensorFlow spends longer dispatching each than computing it. */
export const recurrenceOnSimd: Recurrence = (x, lengths, { input, state, bias }, words) => {
  const repeats = tf.engine().isTapeOn() ? undefined : words;
  return withGradient({ x, input, state, bias }, () => {
    const [steps, inputWidth, width] = [x.shape[1]!, x.shape[2]!, bias.shape[2]!];
    const arrays = { x: valuesOf(x), input: valuesOf(input), state: valuesOf(state), bias: valuesOf(bias) };
    const { states, tokens, pad, backward } = simdRecurrence(arrays, lengths, steps, repeats);
    return {
      value: copyOf(states, [lengths.length, steps, 2 * width]),
      saved: { input },
      // What is left after the recurrence is a few large products, which the backend does best.
      gradients: (dStates, saved) =>
        backward(valuesOf(dStates), (views) => {
          const d = recurrenceGradients({
            x: tf.tensor(views.x, [tokens, inputWidth]),
            input: saved.input,
            previous: tf.tensor(views.previous, [2, tokens, width]),
            dFromInput: tf.tensor(views.dFromInput, [2, tokens, input.shape[2]!]),
            dFromState: tf.tensor(views.dFromState, [2, tokens, input.shape[2]!]),
          });
          return { ...d, x: tf.tensor(pad(valuesOf(d.x)), x.shape) };
        }),
    };
  });
};
