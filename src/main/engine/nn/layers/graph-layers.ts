// Layers over nodes [labels, width] or [articles, labels, width]. Row i of `mixing` weighs the messages to label i.
import * as tf from '@tensorflow/tfjs';
import { project, times } from '../ops/product';

export const LEAK = 0.2;
/** Stands in for a missing edge's weight, whose logarithm must be finite. */
const NO_EDGE = 1e-30;

export const graphConvolution = (nodes: tf.Tensor, mixing: tf.Tensor, weights: tf.Tensor) =>
  times(mixing, project(nodes, weights));

/** e_ij = LeakyReLU(a·[W g_i ‖ W g_j]), with a as two columns. A neighbour counts as its edge's weight times exp(e_ij). */
export function graphAttention(nodes: tf.Tensor, mixing: tf.Tensor, weights: tf.Tensor, a: tf.Tensor): tf.Tensor {
  const projected = project(nodes, weights);
  const [own, other] = tf.split(project(projected, a), 2, -1);
  const scores = tf.leakyRelu(tf.add(own!, tf.reshape(other!, [...nodes.shape.slice(0, -2), 1, -1])), LEAK);
  return times(tf.softmax(tf.add(scores, tf.log(tf.add(mixing, NO_EDGE)))), projected);
}
