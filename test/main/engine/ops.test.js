import * as tf from '@tensorflow/tfjs';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { asymmetricLoss } from '../../../src/main/engine/nn/losses/asymmetric';
import { fmlg, fmlgNetwork } from '../../../src/main/engine/kinds/fmlg';
import { trainableOf } from '../../../src/main/engine/kinds/network';
import { adam, correctedRate, sparseAdam } from '../../../src/main/engine/nn/ops/adam';
import { attend } from '../../../src/main/engine/nn/ops/attention';
import { graphStep } from '../../../src/main/engine/nn/ops/graph-step';
import { labelDot } from '../../../src/main/engine/nn/ops/label-dot';
import { labelSummaries } from '../../../src/main/engine/nn/ops/label-summaries';
import { lookup } from '../../../src/main/engine/nn/ops/lookup';
import { product, project, sumRows } from '../../../src/main/engine/nn/ops/product';
import { biGru } from '../../../src/main/engine/nn/ops/recurrence';
import { Learner, freshState } from '../../../src/main/engine/nn/training/learner';
import { scoreNetwork } from '../../../src/main/engine/nn/training/score-network';
import { mapValues } from '../../../src/main/engine/nn/training/arrays';
import { toTensors } from '../../../src/main/engine/nn/training/tensors';
import { seededRandom } from '../../../src/shared/random';
import { TESTED_BACKENDS } from '../../support/backends';
import { checkOp, expectClose, nested, random, useBackend } from '../../support/check-op';
import * as plain from '../../support/plain-fmlg';

const gruWeights = (inputWidth, width, lead = []) =>
  [
    [inputWidth, 3 * width],
    [width, 3 * width],
    [4, width],
  ].map((shape) => nested([...lead, ...shape]));

const TAG_SETS = [[0], [0, 1], [1, 2], [0, 1, 2], [2], [0]];
const EXAMPLES = TAG_SETS.map((set, i) => ({
  cells: Uint8Array.from([0, 1, 2], (label) => Number(set.includes(label))),
  ids: Int32Array.from({ length: 1 + ((i * 5) % 9) }, (_, t) => (i + 3 * t) % 11),
}));

function tinyFmlg(overrides) {
  const settings = { ...fmlg.presets.default, gruWidth: 5, graphWidth: 4, ...overrides };
  const arrays = fmlgNetwork.initialWeights({ settings, labels: 3, vectorSize: 6, train: EXAMPLES, random });
  arrays.embedding = { shape: [11, 6], values: new Float32Array(66) };
  // Biases start at zero, which would hide a misplaced one.
  for (const [name, { values }] of Object.entries(arrays))
    if (name !== 'mixing') values.set(values.map(() => 2 * random() - 1));
  return { settings, arrays };
}

describe.each(['portable', ...TESTED_BACKENDS])('%s', (backend) => {
  beforeAll(() => useBackend(backend));

  test('the two-way GRU', async () => {
    const lengths = Int32Array.of(4, 1, 3, 2, 4);
    const padding = Array(10).fill(0);
    await checkOp(
      [nested([5, 4, 3]), ...gruWeights(3, 5, [2])],
      (x, input, state, bias) => biGru(x, lengths, { input, state, bias }),
      (x, ...weights) =>
        x.map((tokens, a) => {
          const states = plain.plainBiGru(tokens.slice(0, lengths[a]), ...weights);
          return tokens.map((_, t) => states[t] ?? padding);
        }),
    );
  });

  test.skipIf(backend === 'portable')(
    'the GRU at full width agrees with its definition, also when two are stacked',
    async () => {
      const lengths = Int32Array.of(3, 4, 2, 4, 3, 1);
      const small = (weights) => weights.map((array) => tf.mul(tf.tensor(array), 0.2));
      const tensors = [
        tf.tensor(nested([6, 4, 100])),
        ...small(gruWeights(100, 150, [2])),
        ...small(gruWeights(300, 6, [2])),
      ];
      const [fast, slow] = [biGru, biGru.portable].map((gru) =>
        tf.grads((x, ...w) => {
          const first = gru(x, lengths, { input: w[0], state: w[1], bias: w[2] });
          return tf.sum(tf.square(gru(first, lengths, { input: w[3], state: w[4], bias: w[5] })));
        })(tensors),
      );
      for (const [i, gradient] of fast.entries()) expectClose(await gradient.array(), await slow[i].array());
    },
  );

  test.each([false, true])('label attention, with dropout %s', async (drops) => {
    const lengths = Int32Array.of(37, 2);
    const dropout = drops ? nested([2, 3, 40], () => (random() < 0.3 ? 0 : 1 / 0.7)) : undefined;
    await checkOp(
      [nested([2, 40, 4]), nested([3, 4], () => 4 * random() - 2)],
      (states, queries) => attend({ queries, keys: states, values: states }, lengths, dropout && tf.tensor(dropout)),
      (states, queries) =>
        states.map((tokens, a) => plain.plainAttention(tokens.slice(0, lengths[a]), queries, dropout?.[a])),
    );
  });

  test('summaries of long and short articles, when scoring', async () => {
    const tensor = (...shape) => tf.tensor(nested(shape));
    const inputs = [
      tensor(2, 200, 12),
      { queries: tf.mul(tensor(7, 12), 20), output: tensor(7, 12), narrowing: tensor(12, 9) },
      Int32Array.of(197, 1),
    ];
    const [got, wanted] = [labelSummaries(...inputs), labelSummaries.portable(...inputs)];
    for (const part of ['votes', 'nodes']) expectClose(await got[part].array(), await wanted[part].array());
  });

  test.each([false, true])('narrow summaries pass back what the wide ones do, with dropout %s', async (drops) => {
    const lengths = Int32Array.of(170, 1, 6);
    const dropout = drops ? tf.tensor(nested([3, 7, 172], () => (random() < 0.3 ? 0 : 1 / 0.7))) : undefined;
    const inputs = [
      [3, 172, 6],
      [7, 6],
      [7, 6],
      [6, 9],
    ].map((shape) => tf.tensor(nested(shape, () => 2 * random() - 1)));
    // Some labels have no slope in any article, as under the asymmetric loss.
    const [ofVotes, ofNodes] = [tf.mul(nested([3, 7]), [1, 0, 0, 1, 1, 0, 1]), tf.tensor(nested([3, 7, 9]))];
    const [fast, slow] = [labelSummaries, labelSummaries.portable].map((summaries) =>
      tf.grads((states, queries, output, narrowing) => {
        const { votes, nodes } = summaries(states, { queries, output, narrowing }, lengths, dropout);
        return tf.add(tf.sum(tf.mul(votes, ofVotes)), tf.sum(tf.mul(nodes, ofNodes)));
      })(inputs),
    );
    for (const [i, gradient] of fast.entries()) expectClose(await gradient.array(), await slow[i].array());
  });

  test.each([0, 0.2])('two steps on a sparse graph, when a share of %s of the nodes has a gradient', async (share) => {
    const mixing = tf.add(
      tf.eye(9),
      nested([9, 9], () => (random() < 0.15 ? random() : 0)),
    );
    const slopes = tf.tensor(nested([3, 9], () => (random() < share ? random() - 0.5 : 0)));
    const inputs = [nested([3, 9, 37]), nested([9, 37]), ...gruWeights(37, 37)].map((array) => tf.tensor(array));
    const [fast, slow] = [
      [graphStep, labelDot],
      [graphStep.portable, labelDot.portable],
    ].map(([step, dot]) =>
      tf.grads((nodes, output, input, state, bias) => {
        const cell = { input, state, bias };
        return tf.sum(tf.mul(dot(step(step(nodes, mixing, cell), mixing, cell), output), slopes));
      })(inputs),
    );
    for (const [i, gradient] of fast.entries()) expectClose(await gradient.array(), await slow[i].array());
  });

  test('the gated graph step', async () => {
    const mixing = nested([3, 3], random);
    await checkOp(
      [nested([2, 3, 5]), ...gruWeights(5, 5)],
      (nodes, input, state, bias) => graphStep(nodes, tf.tensor(mixing), { input, state, bias }),
      (nodes, ...weights) => nodes.map((article) => plain.plainGraphStep(article, mixing, ...weights)),
    );
  });

  test.each([1, 2, 2.5])('the asymmetric loss, with focus %s', async (focus) => {
    const positive = [
      [1, 0, 0, 0],
      [0, 1, 0, 0],
    ];
    const negative = [
      [0, 1, 0.3, 1],
      [1, 0, 0, 1],
    ];
    await checkOp(
      [
        [
          [-3, 2, 0.5, -6],
          [25, 9, 4, -1],
        ],
      ],
      (logits) =>
        asymmetricLoss(
          { logits, positive: tf.tensor(positive), negative: tf.tensor(negative) },
          { focus, margin: 0.05 },
        ),
      (logits) => plain.plainLoss(logits, positive, negative, { focus, margin: 0.05 }),
    );
  });

  test('lookup, projection and the label dot product', async () => {
    const ids = Int32Array.of(2, 0, 2, 2, 4);
    const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
    await checkOp(
      [nested([6, 3])],
      (table) => lookup(table, ids),
      (table) => Array.from(ids, (id) => table[id]),
    );
    await checkOp([nested([2, 3, 4]), nested([3, 4])], labelDot, (nodes, w) =>
      nodes.map((rows) => rows.map((v, l) => dot(v, w[l]))),
    );
    await checkOp([nested([2, 3, 4]), nested([4, 5])], project, (x, w) =>
      x.map((rows) =>
        rows.map((v) =>
          w[0].map((_, j) =>
            dot(
              v,
              w.map((row) => row[j]),
            ),
          ),
        ),
      ),
    );
  });

  test('products of any shape agree with the stock op', async () => {
    const size = fc.integer({ min: 1, max: 23 });
    const shapes = fc.tuple(
      size,
      fc.oneof(size, fc.constant(270)),
      size,
      fc.boolean(),
      fc.boolean(),
      fc.constantFrom([[], []], [[3], []], [[], [3]], [[3], [3]]),
    );
    const property = fc.asyncProperty(
      shapes,
      async ([rows, depth, columns, transposeA, transposeB, [leadA, leadB]]) => {
        const a = tf.tensor(nested([...leadA, ...(transposeA ? [depth, rows] : [rows, depth])]));
        const b = tf.tensor(nested([...leadB, ...(transposeB ? [columns, depth] : [depth, columns])]));
        const options = { transposeA, transposeB };
        expectClose(await product(a, b, options).array(), await product.portable(a, b, options).array());
        expectClose(await sumRows(a).array(), await sumRows.portable(a).array());
      },
    );
    await fc.assert(property, { seed: 1, numRuns: backend === 'webgpu' ? 6 : 40 });
  });

  test.each([1, 17, 4099])('%s rows are summed', async (rows) => {
    const x = nested([rows, 19]);
    const sums = x[0].map((_, column) => x.reduce((sum, row) => sum + row[column], 0));
    expectClose(await sumRows(tf.tensor(x)).array(), sums, 1e-3);
  });

  test.runIf(backend === 'webgpu')('stock ops of every rank get the right uniforms', async () => {
    async function results() {
      const draw = seededRandom(3);
      const tensors = [[], [5], [3, 4], [2, 3, 4], [2, 3, 1, 5], [2, 1, 3, 2, 3], [2, 2, 3, 1, 2, 3]].flatMap(
        (shape) => {
          const x = tf.tensor(
            Float32Array.from({ length: tf.util.sizeFromShape(shape) }, () => draw() - 0.5),
            shape,
          );
          return [tf.leakyRelu(tf.mul(x, 3), 0.3), tf.transpose(x), tf.addN(Array(7).fill(x))];
        },
      );
      return Promise.all(tensors.map((tensor) => tensor.array()));
    }
    const actual = await results();
    await tf.setBackend('cpu');
    const expected = await results();
    await tf.setBackend('webgpu');
    expectClose(actual, expected);
  });

  test.each(['dense', 'sparse'])('Adam, %s', async (mode) => {
    const rows = mode === 'dense' ? [0, 1, 2, 3] : [3, 1];
    const expected = { value: nested([4, 3]), mean: nested([4, 3], () => 0), variance: nested([4, 3], () => 0) };
    let slot = mapValues(expected, (array) => tf.tensor(array));
    for (let step = 1; step <= 3; step++) {
      const gradient = nested([rows.length, 3]);
      slot = (mode === 'dense' ? adam : sparseAdam)(
        slot,
        tf.tensor(gradient),
        correctedRate(0.1, step),
        Int32Array.from(rows),
      );
      rows.forEach((row, i) =>
        gradient[i].forEach((g, j) => {
          const mean = (expected.mean[row][j] = 0.9 * expected.mean[row][j] + 0.1 * g);
          const variance = (expected.variance[row][j] = 0.999 * expected.variance[row][j] + 0.001 * g * g);
          const spread = (Math.sqrt(variance) + 1e-8) / Math.sqrt(1 - 0.999 ** step);
          expected.value[row][j] -= (0.1 * (mean / (1 - 0.9 ** step))) / spread;
        }),
      );
      for (const part of Object.keys(expected)) expectClose(await slot[part].array(), expected[part], 1e-5);
    }
  });

  test.each([
    ['a narrow graph', { batchSize: 4 }],
    ['the graph as published, one article a batch', { graphWidth: 10, batchSize: 1 }],
  ])('FMLG follows its equations, with %s', async (_, overrides) => {
    const { settings, arrays } = tinyFmlg(overrides);
    const weights = mapValues(arrays, ({ shape, values }) => tf.util.toNestedArray(shape, values));
    const logits = await scoreNetwork(trainableOf(fmlgNetwork, settings), settings, toTensors(arrays), EXAMPLES);
    const expected = EXAMPLES.map(({ ids }) => plain.plainFmlg([...ids], weights, plain.plainMixing(TAG_SETS, 3), 2));
    expectClose(
      logits.map((row) => [...row]),
      expected,
    );
  });

  test('training lowers the loss, leaves the graph alone, and keeps no tensors', async () => {
    const { settings, arrays } = tinyFmlg({ learningRate: 0.02 });
    const newLearner = () => new Learner(trainableOf(fmlgNetwork, settings), settings, freshState(arrays), 1);
    // The native backend keeps Adam's constants from their first use on.
    if (backend === 'cpu') {
      const first = newLearner();
      for (const start of [0, 1]) first.step(EXAMPLES.slice(start), seededRandom(1));
      await first.takeLoss();
      first.dispose();
    }
    const before = tf.memory().numTensors;
    const learner = newLearner();
    const rounds = [];
    for (let round = 0; round < 3; round++) {
      for (let step = 0; step < 8; step++) learner.step(EXAMPLES.slice(step % 2), random);
      rounds.push({ loss: await learner.takeLoss(), tensors: tf.memory().numTensors });
    }
    expect(rounds[2].loss).toBeLessThan(0.8 * rounds[0].loss);
    expect(rounds[2].tensors).toBe(rounds[0].tensors);
    expect(await learner.averagedWeights().mixing.data()).toEqual(arrays.mixing.values);
    learner.dispose();
    expect(tf.memory().numTensors).toBe(before);
  });
});
