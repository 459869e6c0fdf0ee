import * as tf from '@tensorflow/tfjs';
import type { Weights } from './trainable';
import { mapValues, type Arrays } from './arrays';

// Both directions copy, because a backend may share a tensor's memory and the optimiser writes in place.
export const toTensors = (arrays: Arrays): Weights =>
  mapValues(arrays, ({ shape, values }) => tf.tensor(values.slice(), shape));

export async function toArrays(weights: Weights): Promise<Arrays> {
  const arrays: Arrays = {};
  for (const [name, tensor] of Object.entries(weights)) {
    arrays[name] = { shape: tensor.shape, values: (await tensor.data<'float32'>()).slice() };
  }
  return arrays;
}
