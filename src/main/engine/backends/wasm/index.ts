import * as tf from '@tensorflow/tfjs';
import type { BackendWasm } from '@tensorflow/tfjs-backend-wasm';
import { scratch, upload } from '../../../ml/simd/arena';
import { multiply, pack, transposed, type Matrices } from '../../../ml/simd/matrix';
import { replaceRows } from '../../nn/ops/adam';
import { copyOf } from '../../nn/ops/kernel';
import { gatherRows } from '../../nn/ops/lookup';
import { product, sumRows } from '../../nn/ops/product';
import { registerSimdKernels } from '../simd';

/** A tensor's own memory, valid until the backend next allocates. */
const heapOf = (tensor: tf.Tensor) => (tf.backend() as BackendWasm).typedArrayFromHeap(tensor) as Float32Array;

function matricesOf(tensor: tf.Tensor, transpose = false): Matrices {
  const [rows, columns] = tensor.shape.slice(-2) as [number, number];
  const stored = { pointer: upload(heapOf(tensor)), count: tensor.size / (rows * columns), rows, columns };
  return transpose ? transposed(stored) : stored;
}

export function registerWasmKernels(): void {
  registerSimdKernels('wasm');
  // This backend copies into its own memory anyway.
  copyOf.register('wasm', (values, shape) => tf.tensor(values, shape));

  // The stock product uses one thread, and no SIMD when it is batched or transposed.
  product.register('wasm', (a, b, { transposeA, transposeB } = {}) =>
    scratch(() => {
      const [left, right] = [matricesOf(a, transposeA), matricesOf(b, transposeB)];
      const shape = [...(a.rank > b.rank ? a : b).shape.slice(0, -2), left.rows, right.columns];
      return tf.tensor(multiply(left, pack(right)), shape);
    }),
  );

  // The stock sum transposes first.
  sumRows.register('wasm', (x) => {
    const values = heapOf(x);
    const sums = new Float32Array(x.shape.at(-1)!);
    for (let row = 0; row < values.length; row += sums.length) {
      for (let column = 0; column < sums.length; column++) sums[column]! += values[row + column]!;
    }
    return tf.tensor(sums);
  });

  // The stock gather works out the place of each number.
  gatherRows.register('wasm', (table, ids) => {
    const [width, from] = [table.shape[1]!, heapOf(table)];
    const rows = new Float32Array(ids.length * width);
    ids.forEach((id, row) => rows.set(from.subarray(id * width, (id + 1) * width), row * width));
    return tf.tensor(rows, [ids.length, width]);
  });

  replaceRows.register('wasm', (table, rows, values) => {
    const width = table.shape[1]!;
    const [to, from] = [heapOf(table), heapOf(values)];
    rows.forEach((row, i) => to.set(from.subarray(i * width, (i + 1) * width), row * width));
    return table;
  });
}
