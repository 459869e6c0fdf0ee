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

/** Adds a vector to each row. For use inside fused ops. */
export const addBias = kernel((x: tf.Tensor, bias: tf.Tensor): tf.Tensor => tf.add(x, bias));

const projected = (x: tf.Tensor, weights: tf.Tensor) =>
  x.rank === 2 ? product(x, weights) : tf.reshape(product(asRows(x), weights), [...x.shape.slice(0, -1), -1]);

const projectionGradients = (dValue: tf.Tensor, { x, weights }: Record<'x' | 'weights', tf.Tensor>) => ({
  x: tf.reshape(product(asRows(dValue), weights, { transposeB: true }), x.shape),
  weights: product(asRows(x), asRows(dValue), { transposeA: true }),
});

/** x [..., from] · weights [from, to] */
export const project = (x: tf.Tensor, weights: tf.Tensor) =>
  withGradient({ x, weights }, () => ({
    value: projected(x, weights),
    saved: { x, weights },
    gradients: projectionGradients,
  }));

/** The same, plus a bias. */
export const dense = (x: tf.Tensor, weights: tf.Tensor, bias: tf.Tensor) =>
  withGradient({ x, weights, bias }, () => ({
    value: addBias(projected(x, weights), bias),
    saved: { x, weights },
    gradients: (dValue, saved) => ({ ...projectionGradients(dValue, saved), bias: sumRows(dValue) }),
  }));

/** a · b with a gradient. Where a is one matrix for a batch of b, it must be a constant. */
export const times = (a: tf.Tensor, b: tf.Tensor): tf.Tensor => {
  const dB = (dValue: tf.Tensor, left: tf.Tensor) => product(left, dValue, { transposeA: true });
  if (a.rank < b.rank)
    return withGradient({ b }, () => ({
      value: product(a, b),
      saved: { a },
      gradients: (dValue, saved) => ({ b: dB(dValue, saved.a) }),
    }));
  return withGradient({ a, b }, () => ({
    value: product(a, b),
    saved: { a, b },
    gradients: (dValue, saved) => ({ a: product(dValue, saved.b, { transposeB: true }), b: dB(dValue, saved.a) }),
  }));
};
