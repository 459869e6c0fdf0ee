import type * as tf from '@tensorflow/tfjs';
import { upload } from '../simd/arena';
import { kernel, valuesOf } from './kernel';

/** Copies a tensor into the SIMD kernels' memory. */
export const toArena = kernel((tensor: tf.Tensor) => upload(valuesOf(tensor)));
