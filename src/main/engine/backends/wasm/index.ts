import * as tf from '@tensorflow/tfjs';
import { scratch, upload } from '../../../ml/simd/arena';
import { sumOfRows } from '../../../ml/simd/matrix';
import { adam, sparseAdam } from '../../nn/ops/adam';
import { copyOf } from '../../nn/ops/kernel';
import { gatherRows } from '../../nn/ops/lookup';
import { product, sumRows } from '../../nn/ops/product';
import { registerSimdKernels } from '../simd';
import { productAsTensor } from '../simd/arena-product';
import { toArena } from '../simd/to-arena';
import { adamInPlace } from './adam';
import { heapOf } from './heap';

/** The stock kernel copies, and every tensor that a gradient needs passes through it. */
function shareClones(): void {
  if (tf.getKernel(tf.Identity, 'wasm')) tf.unregisterKernel(tf.Identity, 'wasm');
  tf.registerKernel({
    kernelName: tf.Identity,
    backendName: 'wasm',
    kernelFunc({ inputs }) {
      const { dataId, shape, dtype } = inputs.x!;
      tf.backend().incRef(dataId);
      return { dataId, shape, dtype };
    },
  });
}

export function registerWasmKernels(): void {
  registerSimdKernels('wasm');
  shareClones();
  // This backend copies into its own memory anyway.
  copyOf.register('wasm', (values, shape) => tf.tensor(values, shape));
  toArena.register('wasm', (tensor) => upload(heapOf(tensor)));
  adam.register('wasm', adamInPlace);
  sparseAdam.register('wasm', adamInPlace);

  // The stock product uses one thread, and no SIMD when it is batched or transposed.
  product.register('wasm', (a, b, transposes) => {
    const result = productAsTensor(a, b, transposes);
    return tf.reshape(result, [...(a.rank > b.rank ? a : b).shape.slice(0, -2), ...result.shape.slice(-2)]);
  });

  // The stock sum transposes first.
  sumRows.register('wasm', (x) => {
    const columns = x.shape.at(-1)!;
    return scratch(() => tf.tensor(sumOfRows(toArena(x), x.size / columns, columns)));
  });

  // The stock gather works out the place of each number.
  gatherRows.register('wasm', (table, ids) => {
    const [width, from] = [table.shape[1]!, heapOf(table)];
    const rows = new Float32Array(ids.length * width);
    ids.forEach((id, row) => rows.set(from.subarray(id * width, (id + 1) * width), row * width));
    return tf.tensor(rows, [ids.length, width]);
  });
}
