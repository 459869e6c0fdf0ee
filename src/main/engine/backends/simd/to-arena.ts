import type * as tf from '@tensorflow/tfjs';
import { floatsAt, upload } from '../../../ml/simd/arena';
import { copyOf, kernel, valuesOf } from '../../nn/ops/kernel';

/** Copies a tensor into the SIMD kernels' memory. */
export const toArena = kernel((tensor: tf.Tensor) => upload(valuesOf(tensor)));

/** Copies one out of it. */
export const fromArena = (pointer: number, shape: number[]) =>
  copyOf(
    floatsAt(
      pointer,
      shape.reduce((a, b) => a * b),
    ),
    shape,
  );
