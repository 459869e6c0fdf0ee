import * as tf from '@tensorflow/tfjs';
import { replaceRows } from '../adam';
import { biGru } from '../bi-gru';
import { sigmoidGradient, tanhGradient } from '../gru-gates';
import { product, sumRows } from '../product';
import { biGruOnSimd } from '../simd-bi-gru';
import { execute } from './execute';

export function registerNativeKernels(): void {
  biGru.register('tensorflow', biGruOnSimd);
  product.register('tensorflow', (a, b, { transposeA = false, transposeB = false } = {}) =>
    a.rank === 2 && b.rank === 2
      ? execute('MatMul', [a, b], { transpose_a: transposeA, transpose_b: transposeB })
      : execute('BatchMatMulV2', [a, b], { adj_x: transposeA, adj_y: transposeB }),
  );
  sumRows.register('tensorflow', (x) => execute('BiasAddGrad', [x]));
  tanhGradient.register('tensorflow', (y, dY) => execute('TanhGrad', [y, dY]));
  sigmoidGradient.register('tensorflow', (y, dY) => execute('SigmoidGrad', [y, dY]));
  replaceRows.register('tensorflow', (table, rows, values) =>
    execute('InplaceUpdate', [table, tf.tensor1d(rows, 'int32'), values]),
  );
}
