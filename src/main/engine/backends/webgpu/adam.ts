import type * as tf from '@tensorflow/tfjs';
import { BETA1, BETA2, EPSILON, type AdamSlot } from '../../nn/ops/adam';
import { blank, integers, runEach } from './shader';

/** Updates the slot in place: all of it, or the given rows. */
export function adamOnGpu(slot: AdamSlot, gradient: tf.Tensor, rate: number, rows?: Int32Array): AdamSlot {
  runEach(rows ? 'sparseAdam' : 'adam', gradient.size, {
    reads: { gradient, ...(rows && { rows: integers(rows) }) },
    writes: { value: slot.value, mean: slot.mean, variance: slot.variance },
    sizes: { width: gradient.shape.at(-1)! },
    floats: { rate },
    body: () => /* wgsl */ `
      let at = ${rows ? 'rows[i / p.width] * p.width + i % p.width' : 'i'};
      let g = gradient[i];
      mean[at] = ${BETA1} * mean[at] + ${1 - BETA1} * g;
      variance[at] = ${BETA2} * variance[at] + ${1 - BETA2} * g * g;
      value[at] -= p.rate * mean[at] / (sqrt(variance[at]) + ${EPSILON});`,
  });
  return slot;
}

export function movedTowardOnGpu(mean: tf.Tensor, value: tf.Tensor, share: number): tf.Tensor {
  const moved = blank(mean.shape);
  runEach('movedToward', mean.size, {
    reads: { mean, value },
    writes: { moved },
    floats: { share },
    body: () => 'moved[i] = mean[i] + (value[i] - mean[i]) * p.share;',
  });
  return moved;
}
