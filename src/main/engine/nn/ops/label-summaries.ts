import type * as tf from '@tensorflow/tfjs';
import { kernel } from './kernel';
import { attend } from './attention';
import { labelDot } from './label-dot';
import { project } from './product';

export interface SummaryWeights {
  queries: tf.Tensor; // [labels, width]
  output: tf.Tensor; // [labels, width]
  narrowing?: tf.Tensor; // [width, nodeWidth]
}

/**
 * Each label's summary of the states [articles, steps, width], as a vote for the label [articles, labels]
 * and as its node in the graph [articles, labels, nodeWidth].
 */
export const labelSummaries = kernel(
  (states: tf.Tensor, { queries, output, narrowing }: SummaryWeights, lengths: Int32Array, dropout?: tf.Tensor) => {
    const own = attend({ queries, keys: states, values: states }, lengths, dropout);
    return { votes: labelDot(own, output), nodes: narrowing ? project(own, narrowing) : own };
  },
);

/** The nodes alone. */
export const narrowSummaries = kernel(
  (states: tf.Tensor, queries: tf.Tensor, narrowing: tf.Tensor, lengths: Int32Array): tf.Tensor =>
    attend({ queries, keys: states, values: project(states, narrowing) }, lengths),
);
