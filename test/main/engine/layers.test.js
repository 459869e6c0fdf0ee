import * as tf from '@tensorflow/tfjs';
import { beforeAll, describe, expect, test } from 'vitest';
import { graphAttention, graphConvolution } from '../../../src/main/engine/nn/layers/graph-layers';
import { filled } from '../../../src/main/engine/nn/layers/initial-weights';
import { completionMatrix } from '../../../src/main/engine/nn/layers/label-graph';
import { crossEntropy, softmaxCrossEntropy } from '../../../src/main/engine/nn/losses/cross-entropy';
import { camlNetwork } from '../../../src/main/engine/kinds/caml';
import { csgatNetwork } from '../../../src/main/engine/kinds/csgat';
import { trainableOf } from '../../../src/main/engine/kinds/network';
import { completed, tmllgcnNetwork } from '../../../src/main/engine/kinds/tmllgcn';
import { zacnnNetwork } from '../../../src/main/engine/kinds/zacnn';
import { attend } from '../../../src/main/engine/nn/ops/attention';
import { convolve } from '../../../src/main/engine/nn/ops/convolve';
import { gatedPool } from '../../../src/main/engine/nn/ops/gated-pool';
import { gelu } from '../../../src/main/engine/nn/ops/gelu';
import { adaptiveFusion, interactiveAttention } from '../../../src/main/engine/nn/ops/label-fusion';
import { narrowSummaries } from '../../../src/main/engine/nn/ops/label-summaries';
import { layerNorm } from '../../../src/main/engine/nn/ops/layer-norm';
import { pooledConvolution } from '../../../src/main/engine/nn/ops/pooled-convolution';
import { biLstm } from '../../../src/main/engine/nn/ops/recurrence';
import { Learner, freshState } from '../../../src/main/engine/nn/training/learner';
import { scoreNetwork } from '../../../src/main/engine/nn/training/score-network';
import { mapValues } from '../../../src/main/engine/nn/training/arrays';
import { toTensors } from '../../../src/main/engine/nn/training/tensors';
import { TESTED_BACKENDS } from '../../support/backends';
import { checkOp, expectClose, nested, random, useBackend } from '../../support/check-op';
import { sigmoid } from '../../support/plain-fmlg';
import * as plain from '../../support/plain-layers';

const lengths = Int32Array.of(6, 1, 3);
const wide = () => 4 * random() - 2;

/** Applies a plain layer to each article's own tokens, and pads its answer with zeros. */
const byArticle =
  (layer) =>
  (x, ...weights) =>
    x.map((tokens, article) => {
      const states = layer(tokens.slice(0, lengths[article]), ...weights);
      return tokens.map((_, t) => states[t] ?? states[0].map(() => 0));
    });

const EXAMPLES = [[0], [0, 1], [1, 2], [0, 1, 2], [2], [0]].map((tags, i) => ({
  cells: Uint8Array.from([0, 1, 2], (label) => Number(tags.includes(label))),
  ids: Int32Array.from({ length: 1 + ((i * 5) % 8) }, (_, t) => (i + 3 * t) % 11),
}));

function tiny(network) {
  const settings = {
    ...network.presets.default,
    lstmWidth: 4,
    filters: 5,
    graphWidth: 4,
    hiddenWidth: 6,
    dropout: 0,
    learningRate: 0.02,
  };
  const start = { settings, labels: 3, vectorSize: 6, train: EXAMPLES, random, labelVectors: () => filled([3, 6]) };
  const arrays = { ...network.initialWeights(start), embedding: filled([11, 6]) };
  // Biases start at zero, which would hide a misplaced one.
  for (const [name, { values }] of Object.entries(arrays))
    if (name !== 'mixing') values.set(values.map(() => 2 * random() - (name.startsWith('gate') ? 0.5 : 1)));
  return { settings, arrays, trainable: trainableOf(network, settings) };
}

describe.each(['portable', ...TESTED_BACKENDS])('%s', (backend) => {
  beforeAll(() => useBackend(backend));

  test('the two-way LSTM', () =>
    checkOp(
      [nested([3, 6, 3]), nested([2, 3, 20]), nested([2, 5, 20]), nested([2, 4, 5])],
      (x, input, state, bias) => biLstm(x, lengths, { input, state, bias }),
      byArticle(plain.biLstm),
    ));

  test.each([3, 4])('a convolution of width %i', (window) => {
    const present = tf.tensor(Array.from(lengths, (length) => [0, 1, 2, 3, 4, 5].map((t) => [Number(t < length)])));
    return checkOp(
      [nested([3, 6, 3]), nested([window, 3, 2]), nested([2])],
      (x, filters, bias) => tf.mul(convolve(x, lengths, filters, bias), present),
      byArticle(plain.convolve),
    );
  });

  test('convolutions of several widths, pooled', () =>
    checkOp(
      [nested([3, 6, 3]), ...[3, 4, 5].map((window) => nested([window, 3, 5]))],
      (x, ...filters) => pooledConvolution(x, lengths, filters),
      (x, ...filters) =>
        x.map((tokens, article) =>
          filters.flatMap((own) => {
            const maps = plain.convolve(tokens.slice(0, lengths[article]), own, Array(5).fill(0));
            return maps[0].map((_, filter) => Math.max(...maps.map((row) => row[filter])));
          }),
        ),
    ));

  test('gated pooling', () =>
    checkOp(
      [nested([3, 6, 5], wide), nested([9], () => random() - 0.2), nested([3], random)],
      (maps, taps, bias) => gatedPool(maps, lengths, { taps, bias }),
      (maps, taps, bias) => maps.map((own, article) => plain.gatedPool(own.slice(0, lengths[article]), taps, bias)),
    ));

  test('self-attention', () =>
    checkOp(
      [nested([3, 6, 4], wide), nested([3, 6, 4]), nested([3, 6, 2])],
      (queries, keys, values) => attend({ queries, keys, values }, lengths),
      (queries, keys, values) =>
        queries.map((own, a) => plain.attend(own, keys[a].slice(0, lengths[a]), values[a].slice(0, lengths[a]))),
    ));

  test('narrow summaries', () =>
    checkOp(
      [nested([3, 6, 4]), nested([5, 4], wide), nested([4, 7])],
      (states, queries, narrowing) => narrowSummaries(states, queries, narrowing, lengths),
      (states, queries, narrowing) =>
        states.map((all, article) => {
          const tokens = all.slice(0, lengths[article]);
          const narrow = (token) => narrowing[0].map((_, j) => plain.sum(token.map((x, i) => x * narrowing[i][j])));
          return plain.attend(queries, tokens, tokens.map(narrow));
        }),
    ));

  test('interactive attention and adaptive fusion', async () => {
    await checkOp(
      [nested([3, 6, 7], wide)],
      (matches) => interactiveAttention(matches, lengths),
      (matches) => matches.map((own, article) => plain.interactiveAttention(own.slice(0, lengths[article]))),
    );
    await checkOp(
      [nested([2, 3, 7], wide), nested([2, 3], random), nested([3, 7], wide), nested([6]), nested([3, 6])],
      (text, gamma, labels, bias, output) => adaptiveFusion({ text, gamma, labels, bias, output }),
      (text, gamma, labels, bias, output) =>
        text.map((rows, a) => rows.map((row, j) => plain.adaptiveFusion(row, gamma[a][j], labels[j], bias, output[j]))),
    );
  });

  test('graph convolution and graph attention, where an edge is missing', async () => {
    const mixing = [
      [0.5, 0.5, 0],
      [0.2, 0.3, 0.5],
      [0, 0, 1],
    ];
    for (const [layer, reference, extra] of [
      [graphConvolution, plain.graphConvolution, []],
      [graphAttention, plain.graphAttention, [nested([5, 2], wide)]],
    ])
      await checkOp(
        [nested([2, 3, 4], wide), nested([4, 5]), ...extra],
        (nodes, ...weights) => layer(nodes, tf.tensor(mixing), ...weights),
        (nodes, ...weights) => nodes.map((article) => reference(article, mixing, ...weights)),
      );
  });

  test('the layer norm and GELU', async () => {
    await checkOp(
      [nested([2, 3, 6], wide), nested([6]), nested([6])],
      (x, scale, shift) => layerNorm(x, scale, shift, 1e-5),
      (x, scale, shift) => x.map((rows) => rows.map((row) => plain.layerNorm(row, scale, shift, 1e-5))),
    );
    await checkOp([[-5, -2, -0.3, 0, 0.1, 1, 4.5]], gelu, (x) => x.map(plain.gelu));
  });

  test('cross-entropy, with sigmoids and with a softmax', async () => {
    const [positive, negative] = [
      [
        [1, 0, 0],
        [0, 0, 0],
      ],
      [
        [0, 0.5, 0],
        [1, 1, 1],
      ],
    ];
    const targets = { positive: tf.tensor(positive), negative: tf.tensor(negative) };
    const meanCost = (cost) => (logits) =>
      plain.sum(logits.flatMap((row, a) => row.map((_, l) => cost(row, a, l)))) / 2;
    await checkOp(
      [nested([2, 3], wide)],
      (logits) => crossEntropy({ logits, ...targets }),
      meanCost(
        (row, a, l) => -positive[a][l] * Math.log(sigmoid(row[l])) - negative[a][l] * Math.log(sigmoid(-row[l])),
      ),
    );
    await checkOp(
      [nested([2, 3], wide)],
      (logits) => softmaxCrossEntropy({ logits, ...targets }),
      meanCost((row, a, l) => -positive[a][l] * Math.log(plain.softmax(row)[l])),
    );
  });

  test('label completion moves p(j | i) − μ of a negative, and leaves an undecided cell alone', async () => {
    const { mixing } = toTensors({ mixing: completionMatrix(EXAMPLES, 3, 0.3) });
    const given = {
      positive: tf.tensor([
        [1, 0, 0],
        [1, 0, 1],
        [1, 0, 0],
      ]),
      negative: tf.tensor([
        [0, 1, 1],
        [0, 1, 0],
        [0, 0, 1],
      ]),
    };
    const { positive, negative } = completed(given, mixing);
    const [afterFirst, afterLast] = [2 / 4 - 0.3, 2 / 3 - 0.3];
    expectClose(await positive.array(), [
      [1, afterFirst, 0],
      [1, afterLast, 1],
      [1, 0, 0],
    ]);
    expectClose(await negative.array(), [
      [0, 1 - afterFirst, 1],
      [0, 1 - afterLast, 0],
      [0, 0, 1],
    ]);
  });

  test.each([
    ['csgat', csgatNetwork, plain.csgat],
    ['tmllgcn', tmllgcnNetwork, plain.tmllgcn],
    ['caml', camlNetwork, plain.caml],
    ['zacnn', zacnnNetwork, plain.zacnn],
  ])('%s follows its equations, and learns', async (_, network, equations) => {
    const { settings, arrays, trainable } = tiny(network);
    const w = mapValues(arrays, ({ shape, values }) => tf.util.toNestedArray(shape, values));
    const logits = await scoreNetwork(trainable, settings, toTensors(arrays), EXAMPLES);
    expectClose(
      logits.map((row) => [...row]),
      EXAMPLES.map(({ ids }) =>
        equations(
          Array.from(ids, (id) => w.embedding[id]),
          w,
          settings,
        ),
      ),
    );

    const learner = new Learner(trainable, settings, freshState(arrays), 1);
    const losses = [];
    for (let step = 0; step < 3; step++) {
      learner.step(EXAMPLES, random);
      losses.push(await learner.takeLoss());
    }
    learner.dispose();
    expect(losses[2]).toBeLessThan(losses[0]);
  });
});
