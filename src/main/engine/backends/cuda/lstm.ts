// TensorFlow's BlockLSTMV2 has our cell and our order of gates, and reads a whole sequence in one op.
import * as tf from '@tensorflow/tfjs';
import { withGradient } from '../../nn/ops/kernel';
import { executeMany, int64 } from '../native/execute';
import type { Scan } from './both-ways';

const FLAGS = { use_peephole: false };

/** x is [steps, articles, inputWidth], and the weights are those of the input above those of the state. */
function oneWay(x: tf.Tensor, weights: tf.Tensor, bias: tf.Tensor): tf.Tensor {
  const [steps, articles, width] = [x.shape[0]!, x.shape[1]!, bias.size / 4];
  function operands(given: Record<'x' | 'weights' | 'bias', tf.Tensor>) {
    const [start, peephole] = [tf.zeros([articles, width]), tf.zeros([width])];
    return [int64(steps), given.x, start, start, given.weights, peephole, peephole, peephole, given.bias];
  }
  return withGradient({ x, weights, bias }, () => {
    const outputs = executeMany('BlockLSTMV2', operands({ x, weights, bias }), 7, FLAGS);
    return {
      value: outputs.at(-1)!,
      saved: { x, weights, bias, ...Object.fromEntries(outputs.entries()) },
      gradients(dStates, saved) {
        const kept = outputs.map((_, i) => (saved as Record<string, tf.Tensor>)[i]!);
        const all = [...operands(saved), ...kept, tf.zerosLike(dStates), dStates];
        const [dX, , , dWeights, , , , dBias] = executeMany('BlockLSTMGradV2', all, 8, FLAGS);
        return { x: dX!, weights: dWeights!, bias: dBias! };
      },
    };
  });
}

export const lstmScan: Scan = (x, { input, state, bias }) => {
  const [weights, biases] = [tf.unstack(tf.concat([input, state], 1)), tf.unstack(tf.reshape(bias, [2, -1]))];
  return tf.stack(tf.unstack(x).map((own, direction) => oneWay(own, weights[direction]!, biases[direction]!)));
};
