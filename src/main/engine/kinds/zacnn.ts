import * as tf from '@tensorflow/tfjs';
import type { z } from 'zod';
import { filled, uniform } from '../nn/layers/initial-weights';
import { crossEntropy } from '../nn/losses/cross-entropy';
import { attend } from '../nn/ops/attention';
import { convolve } from '../nn/ops/convolve';
import { labelDot } from '../nn/ops/label-dot';
import { dense } from '../nn/ops/product';
import { wholeNumber } from '../nn/training/settings';
import { PAPER_TRAINING, TUNED_TRAINING, networkSettings, type Network } from './network';
import { neuralKind } from './neural-kind';

const schema = networkSettings.extend({ window: wholeNumber(1, 15) });

/** CAML in which a label has no weights of its own: its name's vector asks the question and judges the answer. */
export const zacnnNetwork: Network<z.infer<typeof schema>> = {
  settings: schema,
  presets: {
    default: { ...TUNED_TRAINING, window: 3 },
    paper: { ...PAPER_TRAINING, epochs: 30, patience: 30, window: 3 },
  },
  frozen: ['labelVectors'],
  byLabel: ['labelVectors'],

  initialWeights: ({ settings: { window }, vectorSize, labelVectors, random }) => ({
    filters: uniform([window, vectorSize, vectorSize], window * vectorSize, random),
    filterBias: filled([vectorSize]),
    keys: uniform([vectorSize, vectorSize], vectorSize, random),
    keyBias: filled([vectorSize]),
    labelVectors: labelVectors(),
  }),

  logits(w, { embedded, lengths, dropout }) {
    const states = tf.tanh(convolve(embedded, lengths, w.filters!, w.filterBias!));
    const keys = tf.tanh(dense(states, w.keys!, w.keyBias!));
    const mask = dropout?.([lengths.length, w.labelVectors!.shape[0]!, embedded.shape[1]!]);
    return labelDot(attend({ queries: w.labelVectors!, keys, values: states }, lengths, mask), w.labelVectors!);
  },

  loss: crossEntropy,
};

export const zacnn = neuralKind(zacnnNetwork);
