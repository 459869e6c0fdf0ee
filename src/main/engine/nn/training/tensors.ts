import * as tf from '@tensorflow/tfjs';
import { copyOf } from '../ops/kernel';
import type { Weights } from './trainable';
import { mapValues, type Arrays } from './arrays';

// Both directions copy, because a backend may share a tensor's memory and the optimiser writes in place.
export const toTensors = (arrays: Arrays): Weights =>
  mapValues(arrays, ({ shape, values }) => tf.tidy(() => copyOf(values as Float32Array, shape)));

export const toArray = async (tensor: tf.Tensor): Promise<Arrays[string]> => ({
  shape: tensor.shape,
  values: (await tensor.data<'float32'>()).slice(),
});

export async function toArrays(weights: Weights): Promise<Arrays> {
  const arrays: Arrays = {};
  for (const [name, tensor] of Object.entries(weights)) arrays[name] = await toArray(tensor);
  return arrays;
}
