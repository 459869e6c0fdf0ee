import * as tf from '@tensorflow/tfjs';
import { beforeAll, describe, expect, test } from 'vitest';
import { articleVectors } from '../../../src/main/engine/encoder/article-vectors';
import { readEncoder } from '../../../src/main/engine/encoder/folder';
import { pieceSplitter } from '../../../src/main/engine/encoder/pieces';
import { embedPieces, pooled, throughLayers, throughTunedLayers } from '../../../src/main/engine/encoder/transformer';
import { trainingEdges } from '../../../src/main/engine/nn/graph/article-edges';
import { nodeMaker } from '../../../src/main/engine/nn/graph/article-nodes';
import { labelEmbedder } from '../../../src/main/engine/nn/graph/label-embedding';
import { attach, buildWordGraph } from '../../../src/main/engine/nn/graph/word-graph';
import { wordPairs } from '../../../src/main/engine/nn/graph/word-pairs';
import { filled } from '../../../src/main/engine/nn/layers/initial-weights';
import { rowOf, stacked } from '../../../src/main/engine/nn/layers/vectors';
import { lbgcnPresets } from '../../../src/main/engine/kinds/lbgcn-settings';
import { tokenize } from '../../../src/main/ml/text/tokenize';
import { buildVocabulary } from '../../../src/main/ml/text/vocabulary';
import { mapValues } from '../../../src/main/engine/nn/training/arrays';
import { toTensors } from '../../../src/main/engine/nn/training/tensors';
import { TESTED_BACKENDS } from '../../support/backends';
import { expectClose, nested, random, useBackend } from '../../support/check-op';
import { TAGS, corpus } from '../../support/corpus';
import { HEADS, LAYERS, WEIGHTS, WIDTH, tinyEncoder } from '../../support/encoder';
import { dot, times } from '../../support/plain-fmlg';
import { attend, gelu, layerNorm, plus, sum } from '../../support/plain-layers';
import { workspace } from '../../support/workspace';

/** BERT's mean state, straight from the saved weights. */
function plainEncoder(ids, firstPosition, w) {
  const dense = (name) => (x) => w[`${name}.weight`].map((row, i) => dot(row, x) + w[`${name}.bias`][i]);
  const norm = (name, x) => layerNorm(x, w[`${name}.LayerNorm.weight`], w[`${name}.LayerNorm.bias`], 1e-5);
  const table = (name) => w[`embeddings.${name}_embeddings.weight`];
  let states = Array.from(ids, (id, t) =>
    norm('embeddings', [table('word')[id], table('position')[firstPosition + t], table('token_type')[0]].reduce(plus)),
  );
  const size = WIDTH / HEADS;
  for (let layer = 0; layer < LAYERS; layer++) {
    const at = `encoder.layer.${layer}`;
    const heads = Array.from({ length: HEADS }, (_, head) => {
      const part = (name) =>
        states.map(dense(`${at}.attention.self.${name}`)).map((x) => x.slice(head * size, (head + 1) * size));
      return attend(
        part('query').map((query) => query.map((value) => value / Math.sqrt(size))),
        part('key'),
        part('value'),
      );
    });
    states = states.map((x, t) => {
      const middle = norm(
        `${at}.attention.output`,
        plus(x, dense(`${at}.attention.output.dense`)(heads.flatMap((head) => head[t]))),
      );
      return norm(
        `${at}.output`,
        plus(middle, dense(`${at}.output.dense`)(dense(`${at}.intermediate.dense`)(middle).map(gelu))),
      );
    });
  }
  return states.reduce(plus).map((value) => value / ids.length);
}

const savedWeights = () => mapValues(WEIGHTS, ({ shape, values }) => tf.util.toNestedArray(shape, values));
const TEXTS = [
  { title: 'Profit', body: '收购 zzz 12' },
  { title: '', body: '' },
];

describe.each(TESTED_BACKENDS)('%s', (backend) => {
  beforeAll(() => useBackend(backend));

  test.each([
    ['bert', 0],
    ['roberta', 2],
  ])('%s follows its equations, and so does its gradient', async (family, firstPosition) => {
    const encoder = readEncoder(tinyEncoder(workspace(), family));
    const articles = TEXTS.map((text) => ({ ids: pieceSplitter(encoder, 64).ofArticle(text) }));
    expect(articles.map(({ ids }) => ids.length)).toEqual([8, 2]);
    const [w, saved] = [toTensors(encoder.weights), savedWeights()];
    const expected = () => articles.map(({ ids }) => plainEncoder(ids, firstPosition, saved));
    expectClose(
      (await articleVectors(encoder, w, articles)).map((vector) => [...vector]),
      expected(),
    );

    const embedded = embedPieces(encoder, w, articles);
    const loss = (bias) =>
      tf.sum(tf.square(pooled(throughLayers(embedded, { ...w, '0.queryBias': bias }, encoder.design, 0, LAYERS))));
    const bias = saved['encoder.layer.0.attention.self.query.bias'];
    const slopes = bias.map((value, i) => {
      const at = (step) => (
        (bias[i] = value + step),
        sum(
          expected()
            .flat()
            .map((x) => x * x),
        )
      );
      return [(at(1e-5) - at(-1e-5)) / 2e-5, at(0)][0];
    });
    expectClose(await tf.grad(loss)(w['0.queryBias']).array(), slopes);
  });

  test('layers that are computed again give the same gradients, and leave no tensor behind', async () => {
    const encoder = readEncoder(tinyEncoder(workspace()));
    const w = toTensors(encoder.weights);
    const articles = TEXTS.map((text) => ({ ids: pieceSplitter(encoder, 64).ofArticle(text) }));
    const embedded = embedPieces(encoder, w, articles);
    const tuned = Object.keys(w).flatMap((name) => (/^\d/.test(name) ? w[name] : []));
    async function gradients(kept) {
      const before = tf.memory().numTensors;
      const loss = () => tf.sum(tf.square(pooled(throughTunedLayers(embedded, w, encoder.design, 0, kept))));
      const tensors = tf.grads(loss)(tuned);
      const values = await Promise.all(tensors.map((tensor) => tensor.array()));
      tf.dispose(tensors);
      expect(tf.memory().numTensors).toBe(before);
      return values;
    }
    const expected = await gradients(LAYERS);
    expect([await gradients(1), await gradients(0)]).toEqual([expected, expected]);
  });
});

test('an article’s own label cannot reach its features', () => {
  const train = corpus(40).map((article) => ({
    tokens: tokenize(article),
    cells: Uint8Array.from(TAGS, (tag) => Number(article.labels.includes(tag))),
  }));
  const vocabulary = buildVocabulary(
    train.map(({ tokens }) => tokens),
    1,
    TAGS,
  );
  const maker = nodeMaker({
    settings: { ...lbgcnPresets.default, labelThreshold: 0.3 },
    encoder: readEncoder(tinyEncoder(workspace())),
    vocabulary,
    wordVectors: filled([vocabulary.length, 4], () => random() - 0.5),
    nameVectors: filled([3, 4], () => random() - 0.5),
  });
  const before = maker.trainingArticles(train).nodes;
  for (const article of [0, 1, 6]) {
    const relabelled = train.with(article, { ...train[article], cells: train[article].cells.map((cell) => 1 - cell) });
    const after = maker.trainingArticles(relabelled).nodes;
    expect(after[article].enrichment.some(Boolean)).toBe(true);
    expect(after[article]).toEqual(before[article]);
    // It does reach the other articles' edges, which is what TF-IDF-W is for.
    expect(after).not.toEqual(before);
  }
});

test('the word graph is D^-½ (A + I) D^-½ over positive PMI and TF-IDF', () => {
  const [WORDS, WINDOW] = [7, 3];
  const texts = [
    [0, 1, 2, 0, 3],
    [3, 4],
    [5, 6, 5, 4, 1, 1],
    [2, 0],
  ];
  const windows = texts.flatMap((ids) =>
    ids.slice(0, Math.max(1, ids.length - WINDOW + 1)).map((_, i) => ids.slice(i, i + WINDOW)),
  );
  const share = (...words) =>
    windows.filter((window) => words.every((word) => window.includes(word))).length / windows.length;
  const articles = texts.map((ids) => ({ ids: Int32Array.from(ids), cells: Uint8Array.of(1) }));
  const { edges } = trainingEdges(articles, WORDS, 'tfidf');
  const idf = (word) => 1 + Math.log(5 / (1 + texts.filter((ids) => ids.includes(word)).length));
  const words = [...Array(WORDS).keys()];
  const tfIdf = texts.map((ids) => {
    const weights = words.map((word) => ids.filter((id) => id === word).length * idf(word));
    return weights.map((weight) => weight / Math.hypot(...weights));
  });
  const A = [
    ...words.map((i) => [
      ...words.map((j) => (i === j ? 1 : Math.max(0, Math.log(share(i, j) / share(i) / share(j))))),
      ...tfIdf.map((row) => row[i]),
    ]),
    ...tfIdf.map((row, i) => [...row, ...texts.map((_, j) => Number(i === j))]),
  ];
  const normalised = A.map((row) => row.map((weight, j) => weight / Math.sqrt(sum(row) * sum(A[j]))));
  const X = nested([A.length, 3]);

  const graph = buildWordGraph(
    stacked(X.slice(0, WORDS)),
    wordPairs(
      articles.map(({ ids }) => ids),
      WORDS,
      WINDOW,
    ),
    edges.map((own, i) => ({ edges: own, node: Float32Array.from(X[WORDS + i]) })),
  );
  expectClose(
    words.map((word) => [...rowOf(graph.gathered, word)]),
    words.map((word) => times(normalised[word], X)),
  );
  const { words: own, weights, self } = attach(edges[2], graph);
  expectClose(
    [...weights, self].map((weight) => weight / graph.gain.values[0]),
    [...own, WORDS + 2].map((node) => normalised[WORDS + 2][node]),
  );
});

test('the label embedding weighs each label by the words that pass its threshold', () => {
  const words = stacked([
    [1, 0.1],
    [1, -0.3],
    [0, 2],
    [-1, -1],
  ]);
  const enrich = labelEmbedder(words, [Float32Array.of(1, 0), Float32Array.of(0, 1)], 0.7);
  const [first, second] = [
    [3 / 3, -0.2 / 3],
    [0, 3 / 2],
  ];
  expectClose([...enrich(Int32Array.of(0, 1, 2, 3))], times([2 / 3, 1 / 3], [first, second]));
  expect([...enrich(Int32Array.of(3))]).toEqual([0, 0]);
});
