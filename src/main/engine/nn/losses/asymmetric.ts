import * as tf from '@tensorflow/tfjs';
import { kernel } from '../ops/kernel';
import { lossOfCells, type LossInputs } from './cross-entropy';

export interface Asymmetry {
  /** γ, at least 1: how strongly easy negatives are played down. */
  focus: number;
  /** m, above 0: negatives that score below it cost nothing. */
  margin: number;
}

/** Each cell's cost, and its slope with respect to the logit. */
export const asymmetricCells = kernel(({ logits, positive, negative }: LossInputs, { focus, margin }: Asymmetry) => {
  const p = tf.sigmoid(logits);
  const shifted = tf.relu(tf.sub(p, margin));
  const rest = tf.sub(1, shifted);
  const surprise = tf.neg(tf.log(rest));
  const damping = tf.pow(shifted, focus - 1);
  const negativeCost = tf.mul(tf.mul(damping, shifted), surprise);
  const slopeInP = tf.mul(damping, tf.add(tf.mul(surprise, focus), tf.div(shifted, rest)));
  const negativeSlope = tf.mul(slopeInP, tf.mul(p, tf.sub(1, p)));
  return {
    cost: tf.add(tf.mul(positive, tf.softplus(tf.neg(logits))), tf.mul(negative, negativeCost)),
    slope: tf.add(tf.mul(positive, tf.sub(p, 1)), tf.mul(negative, negativeSlope)),
  };
});

export const asymmetricLoss = (inputs: LossInputs, asymmetry: Asymmetry) =>
  lossOfCells(inputs.logits, () => asymmetricCells(inputs, asymmetry));
