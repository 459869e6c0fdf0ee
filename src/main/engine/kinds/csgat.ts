import * as tf from '@tensorflow/tfjs';
import { z } from 'zod';
import { graphAttention } from '../nn/layers/graph-layers';
import { filled, priorBias, scaleKeeping, uniform } from '../nn/layers/initial-weights';
import { degreeNormalised } from '../nn/layers/label-graph';
import { crossEntropy } from '../nn/losses/cross-entropy';
import { attend } from '../nn/ops/attention';
import { adaptiveFusion, interactiveAttention } from '../nn/ops/label-fusion';
import { narrowSummaries } from '../nn/ops/label-summaries';
import { pooledConvolution } from '../nn/ops/pooled-convolution';
import { project } from '../nn/ops/product';
import { biLstm } from '../nn/ops/recurrence';
import { wholeNumber } from '../nn/training/settings';
import type { Arrays } from '../nn/training/arrays';
import type { Weights } from '../nn/training/trainable';
import { PAPER_TRAINING, TUNED_TRAINING, networkSettings, type Network, type NetworkStart } from './network';
import { neuralKind } from './neural-kind';

const schema = networkSettings.extend({
  lstmWidth: wholeNumber(4, 256),
  filters: wholeNumber(4, 1024),
  graphWidth: wholeNumber(4, 512),
  hiddenWidth: wholeNumber(4, 1024),
  features: z.enum(['both', 'local', 'global']),
  labelGraph: z.enum(['gat', 'none']),
  gatLayers: wholeNumber(1, 4),
});
type CsgatSettings = z.infer<typeof schema>;

const WINDOWS = [3, 4, 5];
const KEY_WIDTH = 64;
const design = { features: 'both', labelGraph: 'gat', gatLayers: 2 } as const;

function textWeights({ settings, labels, vectorSize, random }: NetworkStart<CsgatSettings>): Arrays {
  const { lstmWidth, filters, features } = settings;
  const width = 2 * lstmWidth;
  const weights: Arrays = {
    lstmInput: uniform([2, vectorSize, 4 * lstmWidth], lstmWidth, random),
    lstmState: uniform([2, lstmWidth, 4 * lstmWidth], lstmWidth, random),
    lstmBias: filled([2, 4, lstmWidth]),
  };
  if (features !== 'global') {
    for (const window of WINDOWS) {
      weights[`filters${window}`] = uniform([window, width, filters], window * width, random);
      weights[`filterBias${window}`] = filled([filters]);
    }
    weights.local = uniform([WINDOWS.length * filters, width], WINDOWS.length * filters, random);
  }
  if (features !== 'local') {
    weights.selfQueries = scaleKeeping([width, KEY_WIDTH], random);
    weights.selfKeys = scaleKeeping([width, KEY_WIDTH], random);
    weights.queries = uniform([labels, width], width, random);
  }
  return weights;
}

function labelWeights({
  settings,
  labels,
  vectorSize,
  labelVectors,
  train,
  random,
}: NetworkStart<CsgatSettings>): Arrays {
  const { labelGraph, gatLayers, graphWidth, lstmWidth } = settings;
  const weights: Arrays = { labelVectors: labelVectors() };
  const joined = labelGraph === 'gat' ? gatLayers * graphWidth : vectorSize;
  if (labelGraph === 'gat') {
    weights.mixing = degreeNormalised(train, labels);
    for (let layer = 0; layer < gatLayers; layer++) {
      weights[`gat${layer}`] = scaleKeeping([layer === 0 ? vectorSize : graphWidth, graphWidth], random);
      weights[`gatAttention${layer}`] = uniform([graphWidth, 2], graphWidth, random);
    }
  }
  return { ...weights, labelProjection: uniform([joined, 2 * lstmWidth], joined, random) };
}

/** [articles, 1, width] */
function localFeatures(w: Weights, states: tf.Tensor, lengths: Int32Array): tf.Tensor {
  const peaks = pooledConvolution(
    states,
    lengths,
    WINDOWS.map((window) => w[`filters${window}`]!),
  );
  const bias = tf.concat(WINDOWS.map((window) => w[`filterBias${window}`]!));
  return tf.expandDims(project(tf.relu(tf.add(peaks, bias)), w.local!), 1);
}

/** [articles, steps, width] */
function globalFeatures(w: Weights, states: tf.Tensor, lengths: Int32Array): tf.Tensor {
  const queries = project(states, tf.div(w.selfQueries!, Math.sqrt(KEY_WIDTH)));
  return tf.add(states, attend({ queries, keys: project(states, w.selfKeys!), values: states }, lengths));
}

/** G [labels, width] */
function labelFeatures(w: Weights, { labelGraph, gatLayers }: CsgatSettings): tf.Tensor {
  if (labelGraph === 'none') return project(w.labelVectors!, w.labelProjection!);
  const layers: tf.Tensor[] = [];
  for (let layer = 0; layer < gatLayers; layer++) {
    const nodes = layers.at(-1) ?? w.labelVectors!;
    layers.push(tf.relu(graphAttention(nodes, w.mixing!, w[`gat${layer}`]!, w[`gatAttention${layer}`]!)));
  }
  return project(tf.concat(layers, 1), w.labelProjection!);
}

/** X times `fromText`: [articles, labels, hiddenWidth + 1]. */
function textFeatures(w: Weights, states: tf.Tensor, lengths: Int32Array, { features }: CsgatSettings) {
  const local = features === 'global' ? undefined : localFeatures(w, states, lengths);
  if (features === 'local') return tf.add(project(local!, w.fromText!), tf.zeros([w.output!.shape[0]!, 1]));
  const global = globalFeatures(w, states, lengths);
  // What is added to every token moves no attention, and so is added to every summary.
  return narrowSummaries(local ? tf.add(global, local) : global, w.queries!, w.fromText!, lengths);
}

export const csgatNetwork: Network<CsgatSettings> = {
  settings: schema,
  presets: {
    default: { ...TUNED_TRAINING, lstmWidth: 100, filters: 32, graphWidth: 64, hiddenWidth: 100, ...design },
    paper: {
      ...PAPER_TRAINING,
      learningRate: 1e-3,
      vectorSize: 300,
      lstmWidth: 150,
      filters: 100,
      graphWidth: 300,
      hiddenWidth: 256,
      ...design,
    },
  },
  frozen: ['mixing'],
  byLabel: ['queries', 'labelVectors', 'output', 'outputBias'],

  initialWeights(start) {
    const { settings, labels, train, random } = start;
    const [width, { hiddenWidth }] = [2 * settings.lstmWidth, settings];
    return {
      ...textWeights(start),
      ...labelWeights(start),
      textGate: uniform([width, 1], width, random),
      labelGate: uniform([width, 1], width, random),
      hidden: scaleKeeping([width, hiddenWidth], random),
      hiddenBias: filled([hiddenWidth]),
      output: scaleKeeping([labels, hiddenWidth], random),
      outputBias: priorBias(train, labels),
    };
  },

  derived(w, settings) {
    const labels = labelFeatures(w, settings);
    // The gates and the perceptron's first layer are linear in X and L, so they are applied before there is a row for each label.
    return {
      labelColumns: tf.transpose(labels),
      fromText: tf.concat([w.hidden!, w.textGate!], 1),
      fromLabels: project(labels, tf.concat([w.hidden!, w.labelGate!], 1)),
    };
  },

  logits(w, { embedded, lengths, words }, settings) {
    const states = biLstm(embedded, lengths, { input: w.lstmInput!, state: w.lstmState!, bias: w.lstmBias! }, words);
    const logits = adaptiveFusion({
      text: textFeatures(w, states, lengths, settings),
      gamma: interactiveAttention(project(states, w.labelColumns!), lengths),
      labels: w.fromLabels!,
      bias: w.hiddenBias!,
      output: w.output!,
    });
    return tf.add(logits, w.outputBias!);
  },

  loss: crossEntropy,
};

export const csgat = neuralKind(csgatNetwork);
