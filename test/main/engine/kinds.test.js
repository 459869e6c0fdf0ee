import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from 'vitest';
import { readModel, writeModel } from '../../../src/main/engine/model-file';
import { describeKinds, kindEntry, resolveSettings } from '../../../src/main/engine/models/registry';
import { startBackend } from '../../../src/main/engine/runtime/start';
import { tokenize } from '../../../src/main/engine/text/tokenize';
import { train } from '../../../src/main/engine/train';
import { TESTED_BACKENDS } from '../../support/backends';
import { QUICK, TAGS, corpus } from '../../support/corpus';
import { problem, workspace } from '../../support/workspace';

const examples = (count, seed) =>
  corpus(count, seed).map(({ title, body, labels }, i) => ({
    title,
    body,
    key: 1000 * seed + i,
    story: 1000 * seed + i,
    cells: Uint8Array.from(TAGS, (tag) => Number(labels.includes(tag))),
  }));

const DATASET = {
  labels: TAGS,
  testLabels: TAGS,
  train: examples(120, 1),
  valid: examples(24, 2),
  test: examples(40, 3),
  unlabelled: [],
};

const filesIn = (path) =>
  Object.fromEntries(['model', 'checkpoint', 'tokenCache', 'heldOut', 'testScores'].map((name) => [name, path(name)]));

async function trained(
  kind,
  { settings, dataset = DATASET, seed = 1, path = workspace().path, report = async () => {} } = {},
) {
  const files = filesIn(path);
  await train({ kind, settings: { ...(kindEntry(kind).neural && QUICK), ...settings }, seed, dataset, files }, report);
  return { file: files.model, model: readModel(files.model) };
}

beforeAll(() => startBackend(TESTED_BACKENDS[0]));

describe.each((await describeKinds()).map(({ kind }) => kind))('%s', (name) => {
  test('learns, and scores the same after a save and load, whatever the batch', async () => {
    const kind = await kindEntry(name).load();
    const { path } = workspace();
    const settings = await resolveSettings(name, kindEntry(name).neural ? QUICK : {});
    const read = (part) => part.map((example) => ({ ...example, tokens: tokenize(example) }));
    const job = {
      settings,
      seed: 1,
      labels: TAGS,
      train: read(DATASET.train),
      valid: [],
      unlabelled: [],
      checkpointFile: path('c'),
      report: async () => {},
    };
    const fit = await kind.fit(job);
    const articles = DATASET.test.map(tokenize);
    const before = await kind.load(fit, settings).score(articles);

    const { model } = await trained(name);
    expect(model.manifest.metrics.macroF1).toBeGreaterThan(0.9);
    writeModel(path('saved'), { ...fit, manifest: model.manifest });
    const loaded = kind.load(readModel(path('saved')), settings);
    expect(await loaded.score(articles)).toEqual(before);
    const [alone] = await loaded.score([articles[5]]);
    alone.forEach((logit, label) => expect(logit).toBeCloseTo(before[5][label], 4));
  });

  test('repeats exactly for a seed, and learns nothing from the test split', async () => {
    const settings = kindEntry(name).neural ? { epochs: 2 } : {};
    const { model } = await trained(name, { settings });
    const { model: again } = await trained(name, { settings, dataset: { ...DATASET, test: examples(30, 9) } });
    expect([again.arrays, again.vocabulary, again.manifest.labels]).toEqual([
      model.arrays,
      model.vocabulary,
      model.manifest.labels,
    ]);
    expect((await trained(name, { settings, seed: 2 })).model.arrays).not.toEqual(model.arrays);
  });
});

test('the paper preset trains at the published sizes', async () => {
  const { path } = workspace();
  const files = filesIn(path);
  const { manifest } = await train(
    { kind: 'fmlg', settings: { preset: 'paper', epochs: '2' }, seed: 1, dataset: DATASET, files },
    async () => {},
  );
  expect(manifest.settings).toMatchObject({ learningRate: 1e-4, stopWords: 'drop', epochs: 2 });
  expect(manifest.history[1].loss).toBeLessThan(manifest.history[0].loss);
  const { arrays } = readModel(files.model);
  expect([arrays.queries.shape, arrays.graphState.shape, arrays.narrowing]).toEqual([[3, 300], [300, 900], undefined]);
});

test('a training that breaks off goes on from its checkpoint to the same model', async () => {
  const { path } = workspace();
  const settings = { epochs: 4 };
  const breakOff = async ({ history }) => (history?.length === 2 ? Promise.reject(new Error('power cut')) : undefined);
  await expect(trained('fmlg', { settings, path, report: breakOff })).rejects.toThrow('power cut');
  const seen = [];
  const resumed = await trained('fmlg', {
    settings,
    path,
    report: async ({ phase, fraction }) => phase === 'learning' && seen.push(fraction),
  });
  expect(Math.min(...seen)).toBeGreaterThan(0.5);
  expect(resumed.model).toEqual((await trained('fmlg', { settings })).model);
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
  expect((await trained('fmlg', { settings: { wordVectors, epochs: 1 } })).model.arrays.embedding.shape[1]).toBe(5);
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
  const bytes = readFileSync((await trained('linear')).file);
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
  expect(() => readModel(file('new', gzipSync('{"format":"tagwire-model","version":2}\n')))).toThrow(/newer Tagwire/);
});
