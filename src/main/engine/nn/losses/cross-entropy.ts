import * as tf from '@tensorflow/tfjs';
import { withGradient } from '../ops/kernel';

export type LossInputs = {
  logits: tf.Tensor; // [articles, labels]
  /** How much each cell counts as a positive, and as a negative. An undecided cell is 0 in both. */
  positive: tf.Tensor;
  negative: tf.Tensor;
};

/** A loss from each cell's cost and its slope with respect to the logit: summed over labels, and averaged over articles. */
export const lossOfCells = (logits: tf.Tensor, cells: () => Record<'cost' | 'slope', tf.Tensor>) =>
  withGradient({ logits }, () => {
    const articles = logits.shape[0]!;
    const { cost, slope } = cells();
    return {
      value: tf.div(tf.sum(cost), articles),
      saved: { slope },
      gradients: (dLoss, saved) => ({ logits: tf.mul(saved.slope, tf.div(dLoss, articles)) }),
    };
  });

/** With a sigmoid for each label. */
export const crossEntropy = ({ logits, positive, negative }: LossInputs) =>
  lossOfCells(logits, () => ({
    cost: tf.add(tf.mul(positive, tf.softplus(tf.neg(logits))), tf.mul(negative, tf.softplus(logits))),
    slope: tf.sub(tf.mul(tf.add(positive, negative), tf.sigmoid(logits)), positive),
  }));

/** With a softmax over the labels. An article with no tag costs nothing. */
export const softmaxCrossEntropy = ({ logits, positive }: LossInputs) =>
  lossOfCells(logits, () => ({
    cost: tf.mul(positive, tf.sub(tf.logSumExp(logits, 1, true), logits)),
    slope: tf.sub(tf.mul(tf.softmax(logits), tf.sum(positive, 1, true)), positive),
  }));
