import type * as tf from '@tensorflow/tfjs';
import type { LossInputs } from '../losses/cross-entropy';

export type Weights = Record<string, tf.Tensor>;

/** Makes a dropout mask. */
export type Dropout = (shape: number[]) => tf.Tensor;

/** An article as a network reads it. Batches are made of articles with about as many ids. */
export interface Encoded {
  ids: Int32Array;
}

export interface ForwardPass {
  /** The distinct rows of the weight `embedding` that the batch uses. `logits` is then given those alone. */
  rows?: Int32Array;
  /** `dropout` is absent when scoring. */
  logits(weights: Weights, dropout?: Dropout): tf.Tensor;
}

/** What the optimiser and the scorer need of a network. */
export interface Trainable<Article extends Encoded> {
  /** Weights that are stored but not learned. */
  frozen: string[];
  /** How many of a training's batches are scored at once. */
  scoringBatches?: number;
  /** A weight's share of the learning rate. Steps count from 1. */
  rateOf(name: string, step: number): number;
  /** More weights for `logits`, which follow from the others whatever the articles. Scoring works them out once. */
  derived?(weights: Weights): Weights;
  /** No gradient passes through what this computes before `logits`. */
  read(articles: Article[], purpose: 'learning' | 'scoring'): ForwardPass;
  loss(inputs: LossInputs, weights: Weights): tf.Tensor;
}
