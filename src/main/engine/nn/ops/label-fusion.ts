// How CS-GAT brings an article and the labels together.
import * as tf from '@tensorflow/tfjs';
import { tokenSoftmax } from './attention';
import { kernel } from './kernel';
import { labelDot } from './label-dot';
import { times } from './product';

/** From M [articles, steps, labels] to γ [articles, labels]: its softmax over labels, summed with the mean of its softmax over tokens. */
export const interactiveAttention = kernel((matches: tf.Tensor, lengths: Int32Array): tf.Tensor => {
  const tokenWeights = tf.mean(tokenSoftmax(tf.transpose(matches, [0, 2, 1]), lengths), 1, true);
  return tf.reshape(times(tokenWeights, tf.softmax(matches)), [lengths.length, -1]);
});

/** The perceptron's first layer has been applied to `text` and `labels`, whose last column is what their gate reads. */
export type Fusion = {
  text: tf.Tensor; // [articles, labels, width + 1]
  gamma: tf.Tensor; // [articles, labels]
  labels: tf.Tensor; // [labels, width + 1]
  bias: tf.Tensor; // [width]
  output: tf.Tensor; // [labels, width]
};

/** Weighs each label's text against γ times its own vector, and finishes the perceptron: [articles, labels]. */
export const adaptiveFusion = kernel((inputs: Fusion): tf.Tensor => {
  const parted = (joined: tf.Tensor) =>
    tf.split(joined, [inputs.bias.size, 1], joined.rank - 1) as [tf.Tensor, tf.Tensor];
  const [[text, textGate], [labels, labelGate]] = [parted(inputs.text), parted(inputs.labels)];
  const gamma = tf.expandDims(inputs.gamma, -1);
  // σ(a) / (σ(a) + σ(b)), in a form that cannot divide by zero.
  const theta = tf.sigmoid(tf.sub(tf.softplus(tf.neg(tf.mul(gamma, labelGate))), tf.softplus(tf.neg(textGate))));
  const fused = tf.add(tf.mul(text, theta), tf.mul(labels, tf.mul(tf.sub(1, theta), gamma)));
  return labelDot(tf.relu(tf.add(fused, inputs.bias)), inputs.output);
});
