import * as tf from '@tensorflow/tfjs';
import { rowSums, type Matrices } from '../../../ml/simd/matrix';

/** The gradient of a GRU's bias, from those of its gates [count, rows, 3 width]. */
export function gruBiasOf(dFromInput: Matrices, dFromState: Matrices, shape: number[]): tf.Tensor {
  const [input, state, width] = [rowSums(dFromInput), rowSums(dFromState), dFromInput.columns / 3];
  const bias = new Float32Array(dFromInput.count * 4 * width);
  for (let i = 0; i < dFromInput.count; i++) {
    bias.set(input.subarray(3 * i * width, (3 * i + 3) * width), 4 * i * width);
    bias.set(state.subarray((3 * i + 2) * width, (3 * i + 3) * width), (4 * i + 3) * width);
  }
  return tf.tensor(bias, shape);
}
