import * as tf from '@tensorflow/tfjs';
import { expect } from 'vitest';
import { startBackend } from '../../src/main/engine/backends/start';
import { seededRandom } from '../../src/shared/random';
import { WEBGPU_ENVIRONMENT } from './backends';
import { SEED } from './seed';

/** "portable" is TensorFlow.js's plain JavaScript backend, for which nothing faster is registered. */
export async function useBackend(backend) {
  Object.assign(process.env, WEBGPU_ENVIRONMENT);
  tf.env().set('PROD', true);
  await (backend === 'portable' ? tf.setBackend('cpu') : startBackend(backend));
}

export const random = seededRandom(6 + SEED);
export const nested = ([size, ...rest], draw = () => random() - 0.5) =>
  Array.from({ length: size }, () => (rest.length > 0 ? nested(rest, draw) : draw()));
const flat = (array) => [array].flat(Infinity);

export function expectClose(actual, expected, tolerance = 2e-4) {
  const [got, wanted] = [flat(actual), flat(expected)];
  expect(got).toHaveLength(wanted.length);
  expect(got.reduce((worst, value, i) => Math.max(worst, Math.abs(value - wanted[i])), 0)).toBeLessThan(tolerance);
}

/** Central differences of a scalar function, for each number of a nested array. */
const differences = (array, scalar) =>
  array.map((item, i) => {
    if (Array.isArray(item)) return differences(item, scalar);
    const at = (step) => {
      array[i] = item + step;
      return scalar();
    };
    const slope = (at(1e-5) - at(-1e-5)) / 2e-5;
    array[i] = item;
    return slope;
  });

/** An op's values against a plain-loop reading, and its gradients against finite differences of that reading. */
export async function checkOp(inputs, op, reference) {
  const tensors = inputs.map((input) => tf.tensor(input));
  const expected = flat(reference(...inputs));
  const upstream = expected.map(() => random() - 0.5);
  // Some kernels take a faster way when no gradient is wanted.
  const untaped = op(...tensors);
  expectClose(await untaped.array(), expected);
  const { value, grads } = tf.valueAndGrads(op)(tensors, tf.tensor(upstream, untaped.shape));
  expectClose(await value.array(), expected);
  const scalar = () => flat(reference(...inputs)).reduce((sum, output, i) => sum + output * upstream[i], 0);
  for (const [i, input] of inputs.entries()) expectClose(await grads[i].array(), differences(input, scalar));
}
