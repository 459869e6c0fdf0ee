import * as tf from '@tensorflow/tfjs';
import { z } from 'zod';
import { countCells } from '../../../shared/examples';
import { filled, uniform } from '../layers/initial-weights';
import { mixingMatrix } from '../layers/label-graph';
import { asymmetricLoss } from '../losses/asymmetric';
import { biGru } from '../ops/bi-gru';
import { graphStep } from '../ops/graph-step';
import { labelDot } from '../ops/label-dot';
import { labelSummaries } from '../ops/label-summaries';
import { networkSettings, wholeNumber, type Network } from './network';
import { neuralKind } from './neural-kind';

export const fmlgSettings = networkSettings.extend({
  gruWidth: wholeNumber(4, 256),
  graphWidth: wholeNumber(4, 512),
  graphSteps: wholeNumber(0, 8),
  lossFocus: z.coerce.number().min(1).max(8),
  lossMargin: z.coerce.number().min(0.001).max(0.5),
});
export type FmlgSettings = z.infer<typeof fmlgSettings>;

const paper: FmlgSettings = {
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
  gruWidth: 150,
  graphWidth: 300,
  graphSteps: 2,
  lossFocus: 2,
  lossMargin: 0.05,
};

const tuned: FmlgSettings = {
  ...paper,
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
  graphWidth: 64,
};

export const fmlgNetwork: Network<FmlgSettings> = {
  settings: fmlgSettings,
  presets: { default: tuned, paper },
  frozen: ['mixing'],
  byLabel: ['queries', 'outputOwn', 'outputGraph', 'outputBias'],

  initialWeights({ settings: { gruWidth, graphWidth, graphSteps }, labels, vectorSize, train, random }) {
    const width = 2 * gruWidth;
    const prior = countCells(train, labels).map((count) => Math.log((count + 1) / (train.length - count + 1)));
    const graphWeights = () => ({
      // The graph steps cost the square of their width for each label, so they may run on a narrower copy.
      ...(graphWidth !== width && { narrowing: uniform([width, graphWidth], width / 3, random) }),
      mixing: mixingMatrix(train, labels),
      graphInput: uniform([graphWidth, 3 * graphWidth], graphWidth, random),
      graphState: uniform([graphWidth, 3 * graphWidth], graphWidth, random),
      graphBias: filled([4, graphWidth]),
      outputGraph: uniform([labels, graphWidth], width, random),
    });
    return {
      gruInput: uniform([2, vectorSize, 3 * gruWidth], gruWidth, random),
      gruState: uniform([2, gruWidth, 3 * gruWidth], gruWidth, random),
      gruBias: filled([2, 4, gruWidth]),
      queries: uniform([labels, width], width, random),
      ...(graphSteps > 0 && graphWeights()),
      outputOwn: uniform([labels, width], width, random),
      outputBias: { shape: [labels], values: Float32Array.from(prior) },
    };
  },

  logits(w, { embedded, lengths, words, dropout }, { graphSteps }) {
    const [articles, steps] = embedded.shape as [number, number];
    const labels = w.queries!.shape[0]!;

    const reader = { input: w.gruInput!, state: w.gruState!, bias: w.gruBias! };
    const states = biGru(embedded, lengths, reader, words); // [articles, steps, width]
    const attention = { queries: w.queries!, output: w.outputOwn!, narrowing: w.narrowing };
    const summaries = labelSummaries(states, attention, lengths, dropout?.([articles, labels, steps]));

    const fromOwn = tf.add(summaries.votes, w.outputBias!); // [articles, labels]
    if (graphSteps === 0) return fromOwn;

    const cell = { input: w.graphInput!, state: w.graphState!, bias: w.graphBias! };
    let { nodes } = summaries; // [articles, labels, graphWidth]
    for (let step = 0; step < graphSteps; step++) nodes = graphStep(nodes, w.mixing!, cell);

    return tf.add(labelDot(nodes, w.outputGraph!), fromOwn);
  },

  loss: (inputs, { lossFocus, lossMargin }) => asymmetricLoss(inputs, { focus: lossFocus, margin: lossMargin }),
};

export const fmlg = neuralKind(fmlgNetwork);
