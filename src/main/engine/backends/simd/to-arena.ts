import * as tf from '@tensorflow/tfjs';
import { floatsAt, upload } from '../../../ml/simd/arena';
import { matricesAt, type Matrices } from '../../../ml/simd/matrix';
import { copyOf, kernel, valuesOf } from '../../nn/ops/kernel';

/** Copies a tensor into the SIMD kernels' memory. */
export const toArena = kernel((tensor: tf.Tensor) => upload(valuesOf(tensor)));

/** The same, with its last two axes as rows and columns. */
export function matricesOf(tensor: tf.Tensor): Matrices {
  const [rows, columns] = tensor.shape.slice(-2) as [number, number];
  return matricesAt(toArena(tensor), rows, columns, tensor.size / (rows * columns));
}

/** Copies a tensor out of it. */
export const fromArena = (pointer: number, shape: number[]) =>
  copyOf(floatsAt(pointer, tf.util.sizeFromShape(shape)), shape);
