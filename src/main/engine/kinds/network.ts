import * as tf from '@tensorflow/tfjs';
import { z } from 'zod';
import type { Random } from '../../../shared/random';
import type { LossInputs } from '../nn/losses/cross-entropy';
import { lookup } from '../nn/ops/lookup';
import { tokenBatch } from '../nn/training/batches';
import { learningSettings, wordSettings } from '../nn/training/settings';
import type { Dropout, Encoded, Trainable, Weights } from '../nn/training/trainable';
import type { Kind, StoredArray } from './kind';

/** The settings that every network over word vectors has. */
export const networkSettings = learningSettings.extend({
  ...wordSettings.shape,
  /** The word vectors' share of the learning rate. */
  vectorRate: z.coerce.number().min(0).max(10),
});
export type NetworkSettings = z.infer<typeof networkSettings> & {
  /** In a fine-tuning: the share of the rate for the weights that all labels use. */
  sharedRate?: number;
};

/** How FMLG's paper trains. The other papers' presets start from it. */
export const PAPER_TRAINING: NetworkSettings = {
  epochs: 10,
  patience: 10,
  refitEpochs: 0,
  batchSize: 32,
  learningRate: 1e-4,
  slowAboveSteps: 0,
  vectorRate: 1,
  dropout: 0.2,
  averaging: 0,
  repeatBelow: 0,
  maxTokens: 300,
  leastArticles: 5,
  stopWords: 'drop',
  wordVectors: '',
  vectorSize: 100,
};

export const TUNED_TRAINING: NetworkSettings = {
  ...PAPER_TRAINING,
  epochs: 'auto',
  patience: 3,
  refitEpochs: 2,
  learningRate: 4e-3,
  slowAboveSteps: 250,
  vectorRate: 0.5,
  averaging: 0.15,
  repeatBelow: 50,
  maxTokens: 200,
  leastArticles: 3,
};

export interface NetworkInput {
  embedded: tf.Tensor; // [articles, steps, vectorSize]
  lengths: Int32Array;
  /** When scoring: which word each token is. Equal words then have equal vectors. */
  words?: Int32Array;
  /** Absent when scoring. */
  dropout?: Dropout;
}

export interface NetworkStart<S> {
  settings: S;
  labels: number;
  vectorSize: number;
  train: { cells: Uint8Array }[];
  random: Random;
  /** What the labels' names say, as [labels, vectorSize]. */
  labelVectors: () => StoredArray;
}

/** A network from embedded words to logits. Word vectors, batching and the optimiser are shared. */
export interface Network<S extends NetworkSettings = NetworkSettings> extends Pick<Kind<S>, 'settings' | 'presets'> {
  /** Weights that are stored but not learned. */
  frozen: string[];
  /** Weights with a row for each label. */
  byLabel: string[];
  initialWeights(start: NetworkStart<S>): Record<string, StoredArray>;
  /** As in `Trainable`. Each must be a new tensor. */
  derived?(weights: Weights, settings: S): Weights;
  logits(weights: Weights, input: NetworkInput, settings: S): tf.Tensor;
  loss(inputs: LossInputs, settings: S, weights: Weights): tf.Tensor;
}

/** Scoring keeps nothing for a gradient, so it has room for larger batches, which are faster. */
export const SCORING_BATCHES = 3;

/** A network with its table of word vectors in front. */
export const trainableOf = <S extends NetworkSettings>(network: Network<S>, settings: S): Trainable<Encoded> => ({
  frozen: network.frozen,
  scoringBatches: SCORING_BATCHES,
  rateOf: (name) =>
    network.byLabel.includes(name) ? 1 : (settings.sharedRate ?? 1) * (name === 'embedding' ? settings.vectorRate : 1),
  derived: (weights) => network.derived?.(weights, settings) ?? {},
  read(articles, purpose) {
    const { lengths, steps, words: rows, positions } = tokenBatch(articles);
    const words = purpose === 'scoring' ? positions : undefined;
    return {
      rows,
      logits(weights, dropout) {
        const vectors = tf.reshape(lookup(weights.embedding!, positions), [lengths.length, steps, -1]);
        const embedded = dropout ? tf.mul(vectors, dropout(vectors.shape)) : vectors;
        return network.logits(weights, { embedded, lengths, words, dropout }, settings);
      },
    };
  },
  loss: (inputs, weights) => network.loss(inputs, settings, weights),
});
