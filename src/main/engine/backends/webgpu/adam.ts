import type * as tf from '@tensorflow/tfjs';
import { BETA1, BETA2, EPSILON, type AdamSlot } from '../../nn/ops/adam';
import { integers, runEach } from './shader';

/** Updates the slot in place: all of it, or the given rows. */
export function adamOnGpu(slot: AdamSlot, gradient: tf.Tensor, rate: number, rows?: Int32Array): AdamSlot {
  runEach(gradient.size, {
    reads: { gradient, ...(rows && { rows: integers(rows) }) },
    writes: { value: slot.value, mean: slot.mean, variance: slot.variance },
    sizes: { width: gradient.shape.at(-1)! },
    floats: { rate },
    body: /* wgsl */ `
      let at = ${rows ? 'rows[i / p.width] * p.width + i % p.width' : 'i'};
      let g = gradient[i];
      mean[at] = ${BETA1} * mean[at] + ${1 - BETA1} * g;
      variance[at] = ${BETA2} * variance[at] + ${1 - BETA2} * g * g;
      value[at] -= p.rate * mean[at] / (sqrt(variance[at]) + ${EPSILON});`,
  });
  return slot;
}
