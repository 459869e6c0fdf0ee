import * as tf from '@tensorflow/tfjs';
import { adam, replaceRows } from '../adam';
import { biGru } from '../bi-gru';
import { graphStep } from '../graph-step';
import { sigmoidGradient, tanhGradient } from '../gru-cell';
import { copyOf } from '../kernel';
import { product, sumRows } from '../product';
import { biGruOnSimd } from '../simd-bi-gru';
import { graphStepOnSimd } from '../simd-graph-step';
import { nativeAdam } from './adam';
import { execute } from './execute';

/** Past this width, TensorFlow's faster products outweigh its many passes over the gates. */
const WIDEST_ON_SIMD = 128;

export function registerNativeKernels(): void {
  biGru.register('tensorflow', biGruOnSimd);
  graphStep.register('tensorflow', graphStepOnSimd(WIDEST_ON_SIMD));
  copyOf.register('tensorflow', (values, shape) => execute('DeepCopy', [tf.tensor(values, shape)]));
  product.register('tensorflow', (a, b, { transposeA = false, transposeB = false } = {}) =>
    a.rank === 2 && b.rank === 2
      ? execute('MatMul', [a, b], { transpose_a: transposeA, transpose_b: transposeB })
      : execute('BatchMatMulV2', [a, b], { adj_x: transposeA, adj_y: transposeB }),
  );
  sumRows.register('tensorflow', (x) => execute('BiasAddGrad', [x]));
  tanhGradient.register('tensorflow', (y, dY) => execute('TanhGrad', [y, dY]));
  sigmoidGradient.register('tensorflow', (y, dY) => execute('SigmoidGrad', [y, dY]));
  adam.register('tensorflow', nativeAdam);
  replaceRows.register('tensorflow', (table, rows, values) =>
    execute('InplaceUpdate', [table, tf.tensor1d(rows, 'int32'), values]),
  );
}
