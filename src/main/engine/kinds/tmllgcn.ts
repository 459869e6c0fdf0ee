import * as tf from '@tensorflow/tfjs';
import { z } from 'zod';
import { graphConvolution } from '../nn/layers/graph-layers';
import { filled, priorBias, scaleKeeping, uniform } from '../nn/layers/initial-weights';
import { completionMatrix } from '../nn/layers/label-graph';
import { crossEntropy, type LossInputs } from '../nn/losses/cross-entropy';
import { convolve } from '../nn/ops/convolve';
import { GATE_WIDTHS, gatedPool } from '../nn/ops/gated-pool';
import { layerNorm } from '../nn/ops/layer-norm';
import { LEAK } from '../nn/ops/neighbour-attention';
import { dense, times } from '../nn/ops/product';
import { wholeNumber } from '../nn/training/settings';
import type { Arrays } from '../nn/training/arrays';
import type { Weights } from '../nn/training/trainable';
import { PAPER_TRAINING, TUNED_TRAINING, networkSettings, type Network } from './network';
import { neuralKind } from './neural-kind';

const schema = networkSettings.extend({
  filters: wholeNumber(4, 1024),
  graphWidth: wholeNumber(4, 1024),
  mu: z.coerce.number().min(0).max(1),
  completion: z.enum(['on', 'off']),
  gcnLayers: wholeNumber(1, 4),
  /** Of a label's message, the share that it keeps for itself. With none, a rare label's classifier is mostly its neighbours'. */
  ownShare: z.coerce.number().min(0).max(1),
  labelVectors: z.enum(['words', 'onehot']),
});
type TmllgcnSettings = z.infer<typeof schema>;

const WINDOWS = [1, 2, 3, 4, 5];
const TAPS = GATE_WIDTHS.reduce((a, b) => a + b);
const NORM_EPSILON = 1e-5;
const design = {
  graphWidth: 200,
  mu: 0.2,
  completion: 'on',
  gcnLayers: 2,
  labelVectors: 'words',
} as const;

/** One classifier a label: [labels, graphWidth]. */
function classifiers(w: Weights, { gcnLayers, ownShare }: TmllgcnSettings): tf.Tensor {
  const mixing = tf.add(tf.mul(w.mixing!, 1 - ownShare), tf.mul(tf.eye(w.mixing!.shape[0]!), ownShare));
  // A one-hot vector picks its own row of the first layer's weights.
  let nodes = w.labelRows ? times(mixing, w.labelRows) : graphConvolution(w.labelVectors!, mixing, w.gcn0!);
  for (let layer = 1; layer < gcnLayers; layer++)
    nodes = graphConvolution(tf.leakyRelu(nodes, LEAK), mixing, w[`gcn${layer}`]!);
  return nodes;
}

/** Ŷ_j = max_i Y_i P_ij, in the cells that count as negatives. P's diagonal is 1, so it can be had back from `mixing`. */
export function completed({ logits, positive, negative }: LossInputs, mixing: tf.Tensor): LossInputs {
  const moved = tf.tidy(() => {
    const implied = tf.div(mixing, tf.max(mixing, 1, true));
    return tf.mul(negative, tf.max(tf.mul(tf.expandDims(positive, -1), implied), 1));
  });
  return { logits, positive: tf.add(positive, moved), negative: tf.sub(negative, moved) };
}

export const tmllgcnNetwork: Network<TmllgcnSettings> = {
  settings: schema,
  presets: {
    default: {
      ...TUNED_TRAINING,
      learningRate: 2e-3,
      vectorRate: 4,
      dropout: 0.4,
      filters: 50,
      ownShare: 0.7,
      ...design,
    },
    paper: { ...PAPER_TRAINING, learningRate: 1e-3, filters: 100, ownShare: 0, ...design },
  },
  frozen: ['mixing'],
  byLabel: ['labelVectors', 'labelRows', 'outputBias'],

  initialWeights({ settings, labels, vectorSize, labelVectors, train, random }) {
    const { filters, graphWidth, mu, gcnLayers } = settings;
    const pooled = WINDOWS.length * GATE_WIDTHS.length * filters;
    const weights: Arrays = {
      pooledScale: filled([pooled], () => 1),
      pooledShift: filled([pooled]),
      projection: uniform([pooled, graphWidth], pooled, random),
      projectionBias: filled([graphWidth]),
      mixing: completionMatrix(train, labels, mu),
      ...(settings.labelVectors === 'words'
        ? { labelVectors: labelVectors(), gcn0: uniform([vectorSize, graphWidth], vectorSize, random) }
        : { labelRows: uniform([labels, graphWidth], 3, random) }),
      outputBias: priorBias(train, labels),
    };
    for (const window of WINDOWS) {
      weights[`filters${window}`] = scaleKeeping([window, vectorSize, filters], random);
      // So that a filter starts by answering few words, and its maximum says something.
      weights[`filterBias${window}`] = filled([filters], () => -1);
      // A gate that starts below zero is shut, and no gradient can open it.
      weights[`gateTaps${window}`] = filled([TAPS], () => random() / 2);
      weights[`gateBias${window}`] = filled([GATE_WIDTHS.length], () => 0.1);
    }
    for (let layer = 1; layer < gcnLayers; layer++)
      weights[`gcn${layer}`] = uniform([graphWidth, graphWidth], graphWidth, random);
    return weights;
  },

  derived: (w, settings) => ({ classifiers: tf.transpose(classifiers(w, settings)) }),

  logits(w, { embedded, lengths, dropout }) {
    const joined = tf.concat(
      WINDOWS.map((window) => {
        const maps = convolve(embedded, lengths, w[`filters${window}`]!, w[`filterBias${window}`]!);
        return gatedPool(maps, lengths, { taps: w[`gateTaps${window}`]!, bias: w[`gateBias${window}`]! });
      }),
      1,
    );
    const pooled = layerNorm(joined, w.pooledScale!, w.pooledShift!, NORM_EPSILON);
    const text = dense(dropout ? tf.mul(pooled, dropout(pooled.shape)) : pooled, w.projection!, w.projectionBias!);
    return dense(text, w.classifiers!, w.outputBias!);
  },

  loss: (inputs, { completion }, { mixing }) => crossEntropy(completion === 'on' ? completed(inputs, mixing!) : inputs),
};

export const tmllgcn = neuralKind(tmllgcnNetwork);
