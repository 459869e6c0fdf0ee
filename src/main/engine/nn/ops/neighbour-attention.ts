import * as tf from '@tensorflow/tfjs';
import { kernel } from './kernel';
import { times } from './product';

export const LEAK = 0.2;
/** Stands in for a missing edge's weight, whose logarithm must be finite. */
const NO_EDGE = 1e-30;

/**
 * Each label's mean of its neighbours among nodes [..., labels, width]. Neighbour j counts as its edge's weight
 * times exp(LeakyReLU(halves[i][0] + halves[j][1])).
 */
export const neighbourAttention = kernel((nodes: tf.Tensor, halves: tf.Tensor, mixing: tf.Tensor): tf.Tensor => {
  const [own, other] = tf.split(halves, 2, -1);
  const scores = tf.leakyRelu(tf.add(own!, tf.reshape(other!, [...nodes.shape.slice(0, -2), 1, -1])), LEAK);
  return times(tf.softmax(tf.add(scores, tf.log(tf.add(mixing, NO_EDGE)))), nodes);
});
