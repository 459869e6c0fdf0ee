import { join } from 'node:path';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { startFirst } from '../../../src/main/engine/process/try-backend';
import { TESTED_BACKENDS, WEBGPU_ENVIRONMENT, hasNative } from '../../support/backends';
import { QUICK, corpus } from '../../support/corpus';
import { enginesOf } from '../../support/processes';
import { SEED } from '../../support/seed';
import { PROGRAM_FOLDER, freshService, problem, workspace } from '../../support/workspace';

const ENGINE = join(PROGRAM_FOLDER, 'engine.js');
const onSoftwareVulkan = process.platform === 'linux' && !process.env.TAGWIRE_TEST_GPU;

const allowWebGpu = () => Object.entries(WEBGPU_ENVIRONMENT).forEach(([name, value]) => vi.stubEnv(name, value));
afterEach(() => vi.unstubAllEnvs());

async function start(entry, candidates) {
  const started = await startFirst(entry, candidates);
  onTestFinished(() => started.engine.stop());
  return started;
}

test('a model trained on any backend scores the same on every other', async () => {
  const { api, add, path } = freshService();
  await add('news.jsonl', corpus(24, SEED));
  allowWebGpu();
  const engines = [];
  for (const backend of TESTED_BACKENDS) engines.push((await start(ENGINE, [backend])).engine.api);

  for (const backend of TESTED_BACKENDS) {
    const { id, history, ...summary } = await api.train({
      kind: 'fmlg',
      backend,
      seed: SEED,
      settings: { ...QUICK, epochs: 2, batchSize: 12, refitEpochs: 0 },
    });
    expect(summary).toMatchObject({ backend, notes: [] });
    expect(history.at(-1).loss).toBeLessThan(history[0].loss);
    const scores = [];
    for (const engine of engines) {
      scores.push(
        (await engine.score(path(`library/models/${id}.tagwire`), corpus(12, 5))).flatMap((logits) => [...logits]),
      );
    }
    for (const other of scores) other.forEach((score, i) => expect(Math.abs(score - scores[0][i])).toBeLessThan(1e-3));
  }
});

test.runIf(onSoftwareVulkan)('a software renderer is passed over, and never called a GPU', async () => {
  vi.stubEnv('VK_DRIVER_FILES', WEBGPU_ENVIRONMENT.VK_DRIVER_FILES);
  const started = await start(ENGINE, ['webgpu', 'wasm']);
  expect(started).toMatchObject({
    device: { backend: 'wasm', gpu: false },
    unavailable: [{ backend: 'webgpu', reason: { code: 'webgpuSoftwareOnly' } }],
  });
  allowWebGpu();
  expect((await start(ENGINE, ['webgpu'])).device).toMatchObject({ backend: 'webgpu', gpu: false });
});

test('a backend that crashes as it starts costs only its own process', async () => {
  // Only the cpu backend is started with this variable.
  const entry = workspace().file(
    'crashing.mjs',
    `if (process.env.CUDA_VISIBLE_DEVICES === '-1') process.exit(139);\nawait import(${JSON.stringify(`file://${ENGINE}`)});`,
  );
  const started = await start(entry, ['cpu', 'wasm']);
  expect(started).toMatchObject({
    device: { backend: 'wasm' },
    unavailable: [{ backend: 'cpu', reason: { code: 'backendCrashed' } }],
  });
  await expect(start(entry, ['cpu'])).rejects.toMatchObject(problem('backendUnavailable'));
});

test.runIf(hasNative && process.platform === 'linux').each([
  ['SIGKILL', { backend: 'cpu', settings: { batchSize: 4 }, notes: [{ code: 'resumedWithSmallerBatch' }] }],
  ['SIGHUP', { backend: 'wasm', notes: [{ code: 'resumedOnBackend', values: { from: 'cpu', to: 'wasm' } }] }],
])('after its engine gets %s, a training goes on from its checkpoint and says so', async (signal, expected) => {
  let beforeTheBlow;
  const { api, add } = freshService(({ jobs }) => {
    if (beforeTheBlow || !(jobs?.[0]?.history?.length >= 2)) return;
    beforeTheBlow = jobs[0].history;
    process.kill(enginesOf(process.pid)[0], signal);
  });
  await add('news.jsonl', corpus(400, SEED));
  const result = await api.train({ kind: 'fmlg', backend: 'cpu', seed: SEED, settings: { ...QUICK, epochs: 6 } });
  expect(result).toMatchObject(expected);
  expect(result.history.slice(0, beforeTheBlow.length)).toEqual(beforeTheBlow);
  expect(result.metrics.microF1).toBeGreaterThan(0.9);
});
