import * as tf from '@tensorflow/tfjs';
import type { z } from 'zod';
import { filled, priorBias, uniform } from '../nn/layers/initial-weights';
import { crossEntropy } from '../nn/losses/cross-entropy';
import { convolve } from '../nn/ops/convolve';
import { labelSummaries } from '../nn/ops/label-summaries';
import { wholeNumber } from '../nn/training/settings';
import { PAPER_TRAINING, TUNED_TRAINING, networkSettings, type Network } from './network';
import { neuralKind } from './neural-kind';

const schema = networkSettings.extend({ window: wholeNumber(1, 15), filters: wholeNumber(4, 1024) });
const sizes = { window: 3, filters: 100 };

/** One convolution, with attention for each label. */
export const camlNetwork: Network<z.infer<typeof schema>> = {
  settings: schema,
  presets: { default: { ...TUNED_TRAINING, ...sizes }, paper: { ...PAPER_TRAINING, ...sizes } },
  frozen: [],
  byLabel: ['queries', 'output', 'outputBias'],

  initialWeights: ({ settings: { window, filters }, labels, vectorSize, train, random }) => ({
    filters: uniform([window, vectorSize, filters], window * vectorSize, random),
    filterBias: filled([filters]),
    queries: uniform([labels, filters], filters, random),
    output: uniform([labels, filters], filters, random),
    outputBias: priorBias(train, labels),
  }),

  logits(w, { embedded, lengths, dropout }) {
    const states = tf.tanh(convolve(embedded, lengths, w.filters!, w.filterBias!));
    const mask = dropout?.([lengths.length, w.queries!.shape[0]!, embedded.shape[1]!]);
    const { votes } = labelSummaries(states, { queries: w.queries!, output: w.output! }, lengths, mask);
    return tf.add(votes, w.outputBias!);
  },

  loss: crossEntropy,
};

export const caml = neuralKind(camlNetwork);
