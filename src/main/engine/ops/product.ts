import * as tf from '@tensorflow/tfjs';
import { asRows, kernel, withGradient } from './kernel';

export interface Transposes {
  transposeA?: boolean;
  transposeB?: boolean;
}

/** A matrix product, for use inside fused ops. A matrix on one side is shared by a batch on the other. */
export const product = kernel((a: tf.Tensor, b: tf.Tensor, { transposeA, transposeB }: Transposes = {}): tf.Tensor =>
  tf.matMul(a, b, transposeA, transposeB),
);

/** Sums over every axis but the last. */
export const sumRows = kernel((x: tf.Tensor): tf.Tensor => tf.sum(asRows(x), 0));

/** x [..., from] · weights [from, to] */
export const project = (x: tf.Tensor, weights: tf.Tensor) =>
  withGradient({ x, weights }, () => ({
    value: tf.reshape(product(asRows(x), weights), [...x.shape.slice(0, -1), -1]),
    saved: { x, weights },
    gradients: (dValue, saved) => ({
      x: tf.reshape(product(asRows(dValue), saved.weights, { transposeB: true }), x.shape),
      weights: product(asRows(saved.x), asRows(dValue), { transposeA: true }),
    }),
  }));
