// Layers over nodes [labels, width] or [articles, labels, width]. Row i of `mixing` weighs the messages to label i.
import type * as tf from '@tensorflow/tfjs';
import { neighbourAttention } from '../ops/neighbour-attention';
import { project, times } from '../ops/product';

export const graphConvolution = (nodes: tf.Tensor, mixing: tf.Tensor, weights: tf.Tensor) =>
  times(mixing, project(nodes, weights));

/** e_ij = LeakyReLU(a·[W g_i ‖ W g_j]), with a as two columns. */
export function graphAttention(nodes: tf.Tensor, mixing: tf.Tensor, weights: tf.Tensor, a: tf.Tensor): tf.Tensor {
  const projected = project(nodes, weights);
  return neighbourAttention(projected, project(projected, a), mixing);
}
