import * as tf from '@tensorflow/tfjs';
import type { BackendWasm } from '@tensorflow/tfjs-backend-wasm';

/** A tensor's own memory, valid until the backend next allocates. */
export const heapOf = (tensor: tf.Tensor) => (tf.backend() as BackendWasm).typedArrayFromHeap(tensor) as Float32Array;
