import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from 'vitest';
import { readModel, writeModel } from '../../../src/main/engine/model-file';
import { describeKinds, kindEntry, resolveSettings } from '../../../src/main/engine/kinds/registry';
import { startBackend } from '../../../src/main/engine/backends/start';
import { tokenize } from '../../../src/main/ml/text/tokenize';
import { writeDataset } from '../../../src/main/ml/dataset-file';
import { train } from '../../../src/main/engine/train';
import { TESTED_BACKENDS } from '../../support/backends';
import { QUICK, TAGS, corpus } from '../../support/corpus';
import { tinyEncoder } from '../../support/encoder';
import { SEED } from '../../support/seed';
import { problem, workspace } from '../../support/workspace';

/** No score may hang on one backend's rounding. TAGWIRE_TEST_BACKEND tries another. */
const BACKEND = process.env.TAGWIRE_TEST_BACKEND ?? TESTED_BACKENDS[0];

const examples = (count, part) =>
  corpus(count, 10 * SEED + part).map(({ title, body, labels }, i) => ({
    title,
    body,
    key: 1000 * part + i,
    story: 1000 * part + i,
    isReviewed: true,
    cells: Uint8Array.from(TAGS, (tag) => Number(labels.includes(tag))),
  }));

const DATASET = {
  labels: TAGS,
  testLabels: TAGS,
  train: examples(360, 1),
  valid: examples(80, 2),
  test: examples(120, 3),
  unlabelled: [],
};

/** For tests that ask for no score. A network would learn so few articles by heart, and guess at new ones. */
const FEW = { ...DATASET, train: examples(120, 1), valid: examples(24, 2), test: examples(40, 3) };

const filesIn = (path) =>
  Object.fromEntries(['model', 'checkpoint', 'tokenCache', 'heldOut', 'testScores'].map((name) => [name, path(name)]));

function written(dataset) {
  const file = workspace().path('articles');
  const parts = ['train', 'valid', 'test', 'unlabelled'].map((part) => [
    part,
    { count: dataset[part].length, pages: [dataset[part]] },
  ]);
  writeDataset(file, { ...dataset, ...Object.fromEntries(parts) });
  return file;
}

const KINDS = await describeKinds();
const SMALL = { ...QUICK, epochs: 6, batchSize: 16, lstmWidth: 8, filters: 12, hiddenWidth: 16 };
/** These kinds do not learn their word vectors, which must be wide enough to tell the words apart as they are. */
const WITH_ENCODER = {
  epochs: 9,
  vectorSize: 64,
  hiddenWidth: 48,
  dropout: 0.1,
  learningRate: 0.02,
  encoderRate: 0.01,
};
const needsEncoder = (kind) => kindEntry(kind).encoder === 'needed';

/** Those of the small settings that a kind has. */
function smallSettings(name, more) {
  const { presets } = KINDS.find(({ kind }) => kind === name);
  const small = { ...SMALL, ...(needsEncoder(name) && WITH_ENCODER), ...more };
  return Object.fromEntries(Object.entries(small).filter(([setting]) => setting in presets.default));
}

const encoderFor = (kind) =>
  needsEncoder(kind) ? tinyEncoder(workspace(), kind === 'lrgcn' ? 'roberta' : 'bert') : undefined;

async function trained(
  kind,
  { settings, dataset = DATASET, seed = SEED, path = workspace().path, report = async () => {}, parent } = {},
) {
  const files = filesIn(path);
  const encoderFolder = parent ? undefined : encoderFor(kind);
  await train(
    {
      kind,
      settings: smallSettings(kind, settings),
      seed,
      articlesFile: written(dataset),
      files,
      encoderFolder,
      parent,
    },
    report,
  );
  return { file: files.model, model: readModel(files.model) };
}

beforeAll(() => startBackend(BACKEND));

describe.each(KINDS.map(({ kind }) => kind))('%s', (name) => {
  const brief = { epochs: 1, refitEpochs: 0 };

  test('learns, and can be fine-tuned on more articles', async () => {
    // `auto` needs little of its network.
    const { file, model } = await trained(name, { settings: name === 'auto' ? { epochs: 3 } : {} });
    expect(model.manifest.metrics.macroF1).toBeGreaterThan(0.9);
    const { model: tuned } = await trained(name, {
      settings: brief,
      dataset: { ...DATASET, train: examples(40, 4), valid: [] },
      parent: { id: 'parent', file, places: [0, 1, 2] },
    });
    expect(tuned.manifest.metrics.macroF1).toBeGreaterThan(0.85);
    expect(tuned.manifest.parent).toBe('parent');
  });

  test.each(['false', 'true'])(
    'scores the same after a save and load, whatever the batch, with exclusive=%s',
    async (exclusive) => {
      const kind = await kindEntry(name).load();
      const { path } = workspace();
      const settings = await resolveSettings(name, smallSettings(name, { ...brief, exclusive }));
      const fit = await kind.fit({
        settings,
        seed: SEED,
        labels: TAGS,
        train: FEW.train.slice(0, 104).map((example) => ({ ...example, tokens: tokenize(example) })),
        valid: [],
        unlabelled: [],
        encoderFolder: encoderFor(name),
        checkpointFile: path('c'),
        report: async () => {},
      });
      const articles = FEW.test.map(tokenize);
      const before = await (await kind.load(fit, settings)).score(articles);
      if (exclusive === 'true')
        expect(before.map((logits) => logits.filter((logit) => logit >= 0).length)).toEqual(articles.map(() => 1));

      writeModel(path('saved'), { ...fit, manifest: (await trained('linear', { dataset: FEW })).model.manifest });
      const loaded = await kind.load(readModel(path('saved')), settings);
      expect(await loaded.score(articles)).toEqual(before);
      const [alone] = await loaded.score([articles[5]]);
      alone.forEach((logit, label) => expect(logit).toBeCloseTo(before[5][label], 4));
    },
  );

  test('repeats exactly for a seed, and learns nothing from the test split', async () => {
    const { model } = await trained(name, { settings: brief, dataset: FEW });
    const { model: again } = await trained(name, { settings: brief, dataset: { ...FEW, test: examples(30, 9) } });
    expect([again.arrays, again.vocabulary, again.manifest.labels]).toEqual([
      model.arrays,
      model.vocabulary,
      model.manifest.labels,
    ]);
    expect((await trained(name, { settings: brief, dataset: FEW, seed: SEED + 1 })).model.arrays).not.toEqual(
      model.arrays,
    );
  });
});

test.each([
  ['fmlg', { loss: 'bce', graph: 'identity', gnn: 'gcn' }],
  ['fmlg', { gnn: 'gat' }],
  // All labels read one pooled vector here, which needs the room.
  ['csgat', { features: 'local', labelGraph: 'none', filters: 32, hiddenWidth: 48, epochs: 10 }],
  ['csgat', { features: 'global', gatLayers: 1 }],
  ['tmllgcn', { labelVectors: 'onehot', gcnLayers: 1, completion: 'off' }],
  ['lbgcn', { frozenLayers: 'all', epochs: 12, epsilon: 1, edges: 'tfidf', labelEmbedding: 'off' }],
])('%s also learns with %j', async (kind, settings) => {
  const { manifest } = (await trained(kind, { settings })).model;
  expect(manifest.settings).toMatchObject(settings);
  expect(manifest.metrics.macroF1).toBeGreaterThan(0.85);
});

test('an exclusive model of one class an article reports its accuracy', async () => {
  const single = (part) => part.filter(({ cells }) => cells.filter(Boolean).length === 1);
  const dataset = {
    ...DATASET,
    train: single(DATASET.train),
    valid: single(DATASET.valid),
    test: single(DATASET.test),
  };
  const { metrics } = (await trained('lbgcn', { settings: { exclusive: 'true' }, dataset })).model.manifest;
  expect(metrics.accuracy).toBeGreaterThan(0.9);
  expect(metrics.microF1).toBeCloseTo(metrics.accuracy);
});

test('the paper preset trains at the published sizes', async () => {
  const { path } = workspace();
  const files = filesIn(path);
  const { manifest } = await train(
    { kind: 'fmlg', settings: { preset: 'paper', epochs: '2' }, seed: SEED, articlesFile: written(DATASET), files },
    async () => {},
  );
  expect(manifest.settings).toMatchObject({ learningRate: 1e-4, stopWords: 'drop', epochs: 2 });
  expect(manifest.history[1].loss).toBeLessThan(manifest.history[0].loss);
  const { arrays } = readModel(files.model);
  expect([arrays.queries.shape, arrays.graphState.shape, arrays.narrowing]).toEqual([[3, 300], [300, 900], undefined]);
});

test('a training that breaks off goes on from its checkpoint to the same model', async () => {
  const { path } = workspace();
  const brief = { settings: { epochs: 4 }, dataset: FEW };
  const breakOff = async ({ history }) => (history?.length === 2 ? Promise.reject(new Error('power cut')) : undefined);
  await expect(trained('fmlg', { ...brief, path, report: breakOff })).rejects.toThrow('power cut');
  const seen = [];
  const resumed = await trained('fmlg', {
    ...brief,
    path,
    report: async ({ phase, fraction }) => phase === 'learning' && seen.push(fraction),
  });
  expect(Math.min(...seen)).toBeGreaterThan(0.5);
  expect(resumed.model).toEqual((await trained('fmlg', brief)).model);
});

test('training stops early when validation gets worse', async () => {
  const opposite = DATASET.valid.map((example) => ({ ...example, cells: example.cells.map((cell) => 1 - cell) }));
  const { model } = await trained('fmlg', { settings: { epochs: 200 }, dataset: { ...DATASET, valid: opposite } });
  expect(model.manifest.history.length).toBeLessThan(40);
});

test('FMLG also learns without its graph steps', async () => {
  const { model } = await trained('fmlg', { settings: { graphSteps: 0 } });
  expect(model.manifest.metrics.macroF1).toBeGreaterThan(0.9);
  expect(model.arrays).not.toHaveProperty('mixing');
});

test('word vectors can come from a file', async () => {
  const wordVectors = workspace().file('glove.txt', 'profit 1 0 0 0 0\nmerger 0 1 0 0 0\n');
  expect(
    (await trained('fmlg', { settings: { wordVectors, epochs: 1 }, dataset: FEW })).model.arrays.embedding.shape[1],
  ).toBe(5);
});

test.each([
  [{ epoch: 3 }, 'unknownSetting'],
  [{ epochs: 'many' }, 'badSetting'],
  [{ batchSize: '0' }, 'badSetting'],
  [{ preset: 'best' }, 'badSetting'],
])('the settings %o are refused', async (settings, code) => {
  await expect(resolveSettings('fmlg', settings)).rejects.toMatchObject(problem(code));
});

test('a damaged, foreign or newer model file is refused', async () => {
  const { file } = workspace();
  const bytes = readFileSync((await trained('linear', { dataset: FEW })).file);
  const flipped = bytes.map((byte, i) => (i === bytes.length >> 1 ? byte ^ 1 : byte));
  for (const contents of [
    '',
    'text',
    bytes.subarray(0, -100),
    flipped,
    gzipSync('{}\n'),
    gzipSync(gunzipSync(bytes).subarray(0, -4)),
  ]) {
    expect(() => readModel(file('bad', contents))).toThrow(/bad is damaged/);
  }
  expect(() => readModel(file('new', gzipSync('{"format":"tagwire-model","version":4}\n')))).toThrow(/newer Tagwire/);
});
