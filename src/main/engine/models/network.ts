import type * as tf from '@tensorflow/tfjs';
import { z } from 'zod';
import type { Random } from '../../../shared/random';
import type { LossInputs } from '../losses/asymmetric';
import type { Kind, StoredArray } from './kind';

export const wholeNumber = (least: number, most: number) => z.coerce.number().int().min(least).max(most);

/** The settings that every network has. */
export const networkSettings = z.object({
  epochs: z.union([z.literal('auto'), wholeNumber(1, 1000)], 'expected auto, or a whole number from 1 to 1000'),
  patience: wholeNumber(1, 1000),
  refitEpochs: wholeNumber(0, 100),
  batchSize: wholeNumber(1, 1024),
  learningRate: z.coerce.number().positive().max(1),
  /** With more steps an epoch than this, the rate falls by the root of their ratio. 0 for never. */
  slowAboveSteps: wholeNumber(0, 1_000_000),
  /** The word vectors' share of the learning rate. */
  vectorRate: z.coerce.number().min(0).max(10),
  dropout: z.coerce.number().min(0).max(0.9),
  averaging: z.coerce.number().min(0).max(1),
  repeatBelow: wholeNumber(0, 100_000),
  maxTokens: wholeNumber(1, 5000),
  leastArticles: wholeNumber(1, 100),
  stopWords: z.enum(['keep', 'drop']),
  wordVectors: z.string(),
  vectorSize: wholeNumber(4, 1024),
});
export type NetworkSettings = z.infer<typeof networkSettings> & {
  /** In a fine-tuning: the share of the rate for the weights that all labels use. */
  sharedRate?: number;
};

export type Weights = Record<string, tf.Tensor>;

export interface NetworkInput {
  embedded: tf.Tensor; // [articles, steps, vectorSize]
  lengths: Int32Array;
  /** When scoring: which word each token is. Equal words then have equal vectors. */
  words?: Int32Array;
  /** Makes a dropout mask. Absent when scoring. */
  dropout?: (shape: number[]) => tf.Tensor;
}

/** A network from embedded words to logits. Word vectors, batching and the optimiser are shared. */
export interface Network<S extends NetworkSettings = NetworkSettings> extends Pick<Kind<S>, 'settings' | 'presets'> {
  /** Weights that are stored but not learned. */
  frozen: string[];
  /** Weights with a row for each label. */
  byLabel: string[];
  initialWeights(start: {
    settings: S;
    labels: number;
    vectorSize: number;
    train: { cells: Uint8Array }[];
    random: Random;
  }): Record<string, StoredArray>;
  logits(weights: Weights, input: NetworkInput, settings: S): tf.Tensor;
  loss(inputs: LossInputs, settings: S): tf.Tensor;
}
