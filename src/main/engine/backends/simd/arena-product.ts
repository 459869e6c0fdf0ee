// Products whose sides may each be a tensor or lie in the arena, so that neither is copied for nothing.
import * as tf from '@tensorflow/tfjs';
import { scratch } from '../../../ml/simd/arena';
import { multiply, pack, transposed, valuesAt, type Matrices } from '../../../ml/simd/matrix';
import { kernel } from '../../nn/ops/kernel';
import { product, type Transposes } from '../../nn/ops/product';
import { fromArena, matricesOf } from './to-arena';

type Operand = tf.Tensor | Matrices;

function inArena(operand: Operand, transpose = false): Matrices {
  const stored = operand instanceof tf.Tensor ? matricesOf(operand) : operand;
  return transpose ? transposed(stored) : stored;
}

const onThreads = (a: Operand, b: Operand, { transposeA, transposeB }: Transposes = {}) =>
  multiply(inArena(a, transposeA), pack(inArena(b, transposeB)));

const shapeOf = ({ count, rows, columns }: Matrices) => (count > 1 ? [count, rows, columns] : [rows, columns]);

export const productInArena = kernel(onThreads);

export const productAsTensor = kernel((a: Operand, b: Operand, transposes?: Transposes): tf.Tensor =>
  scratch(() => {
    const result = onThreads(a, b, transposes);
    return fromArena(result.pointer, shapeOf(result));
  }),
);

/** TensorFlow's products use wider registers than WebAssembly has, and its tensors can share the arena's memory. */
export function registerNativeProducts(): void {
  const view = (side: Operand) => (side instanceof tf.Tensor ? side : tf.tensor(valuesAt(side), shapeOf(side)));
  productAsTensor.register('tensorflow', (a, b, transposes) => product(view(a), view(b), transposes));
  productInArena.register('tensorflow', (a, b, transposes) => {
    const result = productAsTensor(a, b, transposes);
    const matrices = matricesOf(result);
    result.dispose();
    return matrices;
  });
}
