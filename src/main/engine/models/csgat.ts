import * as tf from '@tensorflow/tfjs';
import { z } from 'zod';
import { graphAttention } from '../layers/graph-layers';
import { filled, priorBias, scaleKeeping, uniform } from '../layers/initial-weights';
import { degreeNormalised } from '../layers/label-graph';
import { crossEntropy } from '../losses/cross-entropy';
import { attend, tokenSoftmax } from '../ops/attention';
import { convolve } from '../ops/convolve';
import { labelDot } from '../ops/label-dot';
import { project, times } from '../ops/product';
import { biLstm } from '../ops/recurrence';
import { tokenMask } from '../ops/token-mask';
import { wholeNumber } from '../training/settings';
import type { Arrays } from '../training/tensors';
import type { Weights } from '../training/trainable';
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
  const maps = WINDOWS.map((window) => convolve(states, lengths, w[`filters${window}`]!, w[`filterBias${window}`]!));
  const offPadding = tf.expandDims(tokenMask(lengths, states.shape[1]!, 0, -1e9), -1);
  return project(tf.relu(tf.max(tf.add(tf.concat(maps, 2), offPadding), 1, true)), w.local!);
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

/** γ [articles, labels, 1] */
function interactiveAttention(states: tf.Tensor, labels: tf.Tensor, lengths: Int32Array): tf.Tensor {
  const matches = project(states, tf.transpose(labels)); // [articles, steps, labels]
  const tokenWeights = tf.mean(tokenSoftmax(tf.transpose(matches, [0, 2, 1]), lengths), 1, true);
  return tf.reshape(times(tokenWeights, tf.softmax(matches)), [lengths.length, -1, 1]);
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

  logits(w, { embedded, lengths, words }, settings) {
    const { features, hiddenWidth } = settings;
    const states = biLstm(embedded, lengths, { input: w.lstmInput!, state: w.lstmState!, bias: w.lstmBias! }, words);

    // The gates and the perceptron's first layer are linear in X and L, so they are applied before there is a row for each label.
    const fromText = tf.concat([w.hidden!, w.textGate!], 1);
    const parts: tf.Tensor[] = [];
    if (features !== 'local') {
      const keys = globalFeatures(w, states, lengths);
      parts.push(attend({ queries: w.queries!, keys, values: project(keys, fromText) }, lengths));
    }
    if (features !== 'global') parts.push(project(localFeatures(w, states, lengths), fromText));
    const [text, textGate] = tf.split(
      parts.reduce((a, b) => tf.add(a, b)),
      [hiddenWidth, 1],
      2,
    );

    const labels = labelFeatures(w, settings);
    const gamma = interactiveAttention(states, labels, lengths);
    const labelGate = tf.mul(gamma, project(labels, w.labelGate!));
    // σ(a) / (σ(a) + σ(b)), in a form that cannot divide by zero.
    const theta = tf.sigmoid(tf.sub(tf.softplus(tf.neg(labelGate)), tf.softplus(tf.neg(textGate!))));
    const fused = tf.add(tf.mul(text!, theta), tf.mul(project(labels, w.hidden!), tf.mul(tf.sub(1, theta), gamma)));
    return tf.add(labelDot(tf.relu(tf.add(fused, w.hiddenBias!)), w.output!), w.outputBias!);
  },

  loss: crossEntropy,
};

export const csgat = neuralKind(csgatNetwork);
