import * as tf from '@tensorflow/tfjs';
import { allocate, floatsAt } from '../../../ml/simd/arena';
import { adam, replaceRows } from '../../nn/ops/adam';
import { sigmoidGradient, tanhGradient } from '../../nn/ops/gru-cell';
import { copyOf } from '../../nn/ops/kernel';
import { addBias, product, sumRows } from '../../nn/ops/product';
import { registerSimdKernels } from '../simd';
import { toArena } from '../simd/to-arena';
import { nativeAdam } from './adam';
import { execute } from './execute';

/** On the CPU a tensor shares the array that it is made from, so TensorFlow can write straight into the arena. */
function writeToArena(tensor: tf.Tensor): number {
  const pointer = allocate(tensor.size);
  const view = tf.tensor(floatsAt(pointer, tensor.size), [1, tensor.size]);
  execute('InplaceUpdate', [view, tf.tensor1d([0], 'int32'), tf.reshape(tensor, [1, -1])]);
  return pointer;
}

/** Only for the CPU, since a card would have to send everything over. */
export function registerCpuKernels(): void {
  registerSimdKernels('tensorflow');
  toArena.register('tensorflow', writeToArena);
}

export function registerNativeKernels(): void {
  copyOf.register('tensorflow', (values, shape) => execute('DeepCopy', [tf.tensor(values, shape)]));
  product.register('tensorflow', (a, b, { transposeA = false, transposeB = false } = {}) =>
    a.rank === 2 && b.rank === 2
      ? execute('MatMul', [a, b], { transpose_a: transposeA, transpose_b: transposeB })
      : execute('BatchMatMulV2', [a, b], { adj_x: transposeA, adj_y: transposeB }),
  );
  addBias.register('tensorflow', (x, bias) => execute('BiasAdd', [x, bias]));
  sumRows.register('tensorflow', (x) => execute('BiasAddGrad', [x]));
  tanhGradient.register('tensorflow', (y, dY) => execute('TanhGrad', [y, dY]));
  sigmoidGradient.register('tensorflow', (y, dY) => execute('SigmoidGrad', [y, dY]));
  adam.register('tensorflow', nativeAdam);
  replaceRows.register('tensorflow', (table, rows, values) =>
    execute('InplaceUpdate', [table, tf.tensor1d(rows, 'int32'), values]),
  );
}
