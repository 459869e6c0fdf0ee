import * as tf from '@tensorflow/tfjs';
import { z } from 'zod';
import type { Random } from '../../../shared/random';
import { graphAttention, graphConvolution } from '../nn/layers/graph-layers';
import { filled, priorBias, scaleKeeping, uniform } from '../nn/layers/initial-weights';
import { mixingMatrix } from '../nn/layers/label-graph';
import { asymmetricLoss } from '../nn/losses/asymmetric';
import { crossEntropy } from '../nn/losses/cross-entropy';
import { graphStep } from '../nn/ops/graph-step';
import { labelDot } from '../nn/ops/label-dot';
import { labelSummaries } from '../nn/ops/label-summaries';
import { biGru } from '../nn/ops/recurrence';
import { wholeNumber } from '../nn/training/settings';
import type { Arrays } from '../nn/training/arrays';
import type { Weights } from '../nn/training/trainable';
import { PAPER_TRAINING, TUNED_TRAINING, networkSettings, type Network } from './network';
import { neuralKind } from './neural-kind';

export const fmlgSettings = networkSettings.extend({
  gruWidth: wholeNumber(4, 256),
  graphWidth: wholeNumber(4, 512),
  graphSteps: wholeNumber(0, 8),
  graph: z.enum(['cooccurrence', 'identity']),
  gnn: z.enum(['ggnn', 'gcn', 'gat']),
  loss: z.enum(['asl', 'bce']),
  lossFocus: z.coerce.number().min(1).max(8),
  lossMargin: z.coerce.number().min(0.001).max(0.5),
});
export type FmlgSettings = z.infer<typeof fmlgSettings>;

const published = {
  gruWidth: 150,
  graphWidth: 300,
  graphSteps: 2,
  graph: 'cooccurrence',
  gnn: 'ggnn',
  loss: 'asl',
  lossFocus: 2,
  lossMargin: 0.05,
} as const;

interface GraphLayer {
  weights(width: number, random: Random): Arrays;
  step(nodes: tf.Tensor, w: Weights): tf.Tensor;
}

const GRAPH_LAYERS: Record<FmlgSettings['gnn'], GraphLayer> = {
  ggnn: {
    weights: (width, random) => ({
      graphInput: uniform([width, 3 * width], width, random),
      graphState: uniform([width, 3 * width], width, random),
      graphBias: filled([4, width]),
    }),
    step: (nodes, w) => graphStep(nodes, w.mixing!, { input: w.graphInput!, state: w.graphState!, bias: w.graphBias! }),
  },
  gcn: {
    weights: (width, random) => ({ graphWeights: scaleKeeping([width, width], random) }),
    step: (nodes, w) => tf.relu(graphConvolution(nodes, w.mixing!, w.graphWeights!)),
  },
  gat: {
    weights: (width, random) => ({
      graphWeights: scaleKeeping([width, width], random),
      graphAttention: uniform([width, 2], width, random),
    }),
    step: (nodes, w) => tf.relu(graphAttention(nodes, w.mixing!, w.graphWeights!, w.graphAttention!)),
  },
};

export const fmlgNetwork: Network<FmlgSettings> = {
  settings: fmlgSettings,
  presets: { default: { ...TUNED_TRAINING, ...published, graphWidth: 64 }, paper: { ...PAPER_TRAINING, ...published } },
  frozen: ['mixing'],
  byLabel: ['queries', 'outputOwn', 'outputGraph', 'outputBias'],

  initialWeights({ settings: { gruWidth, graphWidth, graphSteps, graph, gnn }, labels, vectorSize, train, random }) {
    const width = 2 * gruWidth;
    const graphWeights = () => ({
      // The graph steps cost the square of their width for each label, so they may run on a narrower copy.
      ...(graphWidth !== width && { narrowing: scaleKeeping([width, graphWidth], random) }),
      mixing: mixingMatrix(graph === 'identity' ? [] : train, labels),
      ...GRAPH_LAYERS[gnn].weights(graphWidth, random),
      outputGraph: uniform([labels, graphWidth], width, random),
    });
    return {
      gruInput: uniform([2, vectorSize, 3 * gruWidth], gruWidth, random),
      gruState: uniform([2, gruWidth, 3 * gruWidth], gruWidth, random),
      gruBias: filled([2, 4, gruWidth]),
      queries: uniform([labels, width], width, random),
      ...(graphSteps > 0 && graphWeights()),
      outputOwn: uniform([labels, width], width, random),
      outputBias: priorBias(train, labels),
    };
  },

  logits(w, { embedded, lengths, words, dropout }, { graphSteps, gnn }) {
    const [articles, steps] = embedded.shape as [number, number];
    const labels = w.queries!.shape[0]!;

    const reader = { input: w.gruInput!, state: w.gruState!, bias: w.gruBias! };
    const states = biGru(embedded, lengths, reader, words); // [articles, steps, width]
    const attention = { queries: w.queries!, output: w.outputOwn!, narrowing: w.narrowing };
    const summaries = labelSummaries(states, attention, lengths, dropout?.([articles, labels, steps]));

    const fromOwn = tf.add(summaries.votes, w.outputBias!); // [articles, labels]
    if (graphSteps === 0) return fromOwn;

    let { nodes } = summaries; // [articles, labels, graphWidth]
    for (let step = 0; step < graphSteps; step++) nodes = GRAPH_LAYERS[gnn].step(nodes, w);

    return tf.add(labelDot(nodes, w.outputGraph!), fromOwn);
  },

  loss: (inputs, { loss, lossFocus, lossMargin }) =>
    loss === 'bce' ? crossEntropy(inputs) : asymmetricLoss(inputs, { focus: lossFocus, margin: lossMargin }),
};

export const fmlg = neuralKind(fmlgNetwork);
