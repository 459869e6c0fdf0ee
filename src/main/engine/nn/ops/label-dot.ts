import * as tf from '@tensorflow/tfjs';
import { kernel, withGradient } from './kernel';
import { sumRows } from './product';

/** Each label's vector in nodes [articles, labels, width] against its own row of weights [labels, width]. */
export const labelDot = kernel((nodes: tf.Tensor, weights: tf.Tensor) =>
  withGradient({ nodes, weights }, () => ({
    value: tf.sum(tf.mul(nodes, weights), -1),
    saved: { nodes, weights },
    gradients(dValue, saved) {
      const column = tf.expandDims(dValue, -1);
      const perArticle = tf.reshape(tf.mul(saved.nodes, column), [-1, weights.size]);
      return { nodes: tf.mul(column, saved.weights), weights: tf.reshape(sumRows(perArticle), weights.shape) };
    },
  })),
);
