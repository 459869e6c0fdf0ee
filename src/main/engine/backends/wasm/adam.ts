import type * as tf from '@tensorflow/tfjs';
import { BETA1, BETA2, EPSILON, type AdamSlot } from '../../nn/ops/adam';
import { heapOf } from './heap';

/** Both forms of Adam in one pass, where the stock ops take fourteen. Without `rows`, the whole weight is one row. */
export function adamInPlace(slot: AdamSlot, gradient: tf.Tensor, rate: number, rows: Int32Array = Int32Array.of(0)) {
  const [value, mean, variance, slopes] = [
    heapOf(slot.value),
    heapOf(slot.mean),
    heapOf(slot.variance),
    heapOf(gradient),
  ];
  const width = slopes.length / rows.length;
  for (let row = 0, from = 0; row < rows.length; row++) {
    for (let i = rows[row]! * width, end = i + width; i < end; i++, from++) {
      const slope = slopes[from]!;
      const m = BETA1 * mean[i]! + (1 - BETA1) * slope;
      const v = BETA2 * variance[i]! + (1 - BETA2) * slope * slope;
      mean[i] = m;
      variance[i] = v;
      value[i]! -= (rate * m) / (Math.sqrt(v) + EPSILON);
    }
  }
  return slot;
}
