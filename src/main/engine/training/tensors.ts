import * as tf from '@tensorflow/tfjs';
import type { StoredArray } from '../models/kind';
import type { Weights } from './trainable';

export type Arrays = Record<string, StoredArray>;

export const mapValues = <A, B>(record: Record<string, A>, change: (value: A, name: string) => B): Record<string, B> =>
  Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value, name)]));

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

export const pickKeys = <T>(record: Record<string, T>, isWanted: (name: string) => boolean): Record<string, T> =>
  Object.fromEntries(Object.entries(record).filter(([name]) => isWanted(name)));

export const prefixed = (prefix: string, arrays: Arrays): Arrays =>
  Object.fromEntries(Object.entries(arrays).map(([name, array]) => [prefix + name, array]));

/** The arrays that have the prefix, without it. */
export const unprefixed = (prefix: string, arrays: Arrays): Arrays =>
  Object.fromEntries(
    Object.entries(arrays).flatMap(([name, array]) =>
      name.startsWith(prefix) ? [[name.slice(prefix.length), array]] : [],
    ),
  );
