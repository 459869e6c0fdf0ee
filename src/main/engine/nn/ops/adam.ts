import * as tf from '@tensorflow/tfjs';
import { kernel } from './kernel';
import { gatherRows } from './lookup';

export const BETA1 = 0.9;
export const BETA2 = 0.999;
export const EPSILON = 1e-8;

/** A weight with its two moments. */
export type AdamSlot = { value: tf.Tensor; mean: tf.Tensor; variance: tf.Tensor };

export const mapSlot = (change: (part: keyof AdamSlot) => tf.Tensor): AdamSlot => ({
  value: change('value'),
  mean: change('mean'),
  variance: change('variance'),
});

/** The learning rate with both moments' bias corrections folded in. Steps count from 1. */
export const correctedRate = (rate: number, step: number) =>
  (rate * Math.sqrt(1 - BETA2 ** step)) / (1 - BETA1 ** step);

/** One Adam step. A kernel may overwrite the slot's tensors and return them, so the old slot must not be used again. */
export const adam = kernel((slot: AdamSlot, gradient: tf.Tensor, rate: number): AdamSlot => {
  const mean = tf.add(tf.mul(slot.mean, BETA1), tf.mul(gradient, 1 - BETA1));
  const variance = tf.add(tf.mul(slot.variance, BETA2), tf.mul(tf.square(gradient), 1 - BETA2));
  const value = tf.sub(slot.value, tf.div(tf.mul(mean, rate), tf.add(tf.sqrt(variance), EPSILON)));
  return { value, mean, variance };
});

/** The same for some distinct rows of a table, given their gradient alone. Other rows and their moments stay. */
export const sparseAdam = kernel((slot: AdamSlot, gradient: tf.Tensor, rate: number, rows: Int32Array): AdamSlot => {
  const updated = adam(
    mapSlot((part) => gatherRows(slot[part], rows)),
    gradient,
    rate,
  );
  return mapSlot((part) => replaceRows(slot[part], rows, updated[part]));
});

/** May overwrite the table. */
export const replaceRows = kernel((table: tf.Tensor, rows: Int32Array, values: tf.Tensor): tf.Tensor =>
  tf.tensorScatterUpdate(table, tf.tensor2d(rows, [rows.length, 1], 'int32'), values),
);

/** One step of a running mean. */
export const movedToward = kernel((mean: tf.Tensor, value: tf.Tensor, share: number): tf.Tensor =>
  tf.tidy(() => tf.add(mean, tf.mul(tf.sub(value, mean), share))),
);
