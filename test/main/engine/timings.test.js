import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { DATA_FOLDER } from '../../../src/main/data-folders';
import { fastestFirst } from '../../../src/main/engine/process/kept-timings';
import { timeBackends } from '../../../src/main/engine/process/time-backends';
import { WarmEngine } from '../../../src/main/engine/process/warm-engine';
import { hasNative } from '../../support/backends';
import { QUICK, corpus } from '../../support/corpus';
import { PROGRAM_FOLDER, freshService, workspace } from '../../support/workspace';

const ENGINE = join(PROGRAM_FOLDER, 'engine.js');
const FILE = join(DATA_FOLDER, 'backends.json');
const kept = () => JSON.parse(readFileSync(FILE, 'utf8'));
const edit = (backend, change) =>
  writeFileSync(
    FILE,
    JSON.stringify(kept().map((timing) => ({ ...timing, ...(timing.backend === backend && change) }))),
  );
const timedAt = ({ timings }, backend) => timings.find((timing) => timing.backend === backend)?.timedAt;

afterEach(() => vi.unstubAllEnvs());

test('first tags take no timing', async () => {
  const { api, add } = freshService();
  await add('news.jsonl', corpus(60));
  expect(await api.train({})).toMatchObject({ active: true });
  expect(existsSync(FILE)).toBe(false);
});

describe.runIf(hasNative)('once the backends are timed', () => {
  test('they are timed again only when a timing may be wrong, and the fastest is used', async () => {
    // Only the cpu backend is started with the first variable.
    const entry = workspace().file(
      'engine.mjs',
      `if (process.env.CUDA_VISIBLE_DEVICES === '-1' && process.env.BREAK_CPU) process.exit(139);
      await import(${JSON.stringify(pathToFileURL(ENGINE).href)});`,
    );
    writeFileSync(FILE, '[{"backend": "abacus"');
    vi.stubEnv('BREAK_CPU', '1');
    const first = await timeBackends(entry);
    expect(first.unavailable).toContainEqual({
      backend: 'cpu',
      reason: expect.objectContaining({ code: 'backendCrashed' }),
    });
    expect(fastestFirst().indexOf('wasm')).toBeLessThan(fastestFirst().indexOf('cpu'));

    // The failure has passed. A quiet timing holds for longer than an hour.
    vi.unstubAllEnvs();
    const hoursAgo = new Date(Date.now() - 2 * 3_600_000).toISOString();
    edit('wasm', { busy: false, timedAt: hoursAgo, articlesPerSecond: 1e9 });
    const warm = new WarmEngine(entry);
    onTestFinished(() => warm.close());
    const second = await warm.diagnose(false);
    expect(second.backend).toBe('wasm');
    expect(timedAt(second, 'wasm')).toBe(hoursAgo);
    expect(second.timings.find(({ backend }) => backend === 'cpu').articlesPerSecond).toBeGreaterThan(1);
    expect(second.unavailable.map(({ backend }) => backend)).not.toContain('cpu');

    // A busy one does not, nor one of other hardware.
    edit('wasm', { busy: true });
    edit('cpu', { identity: 'another computer' });
    const third = await warm.diagnose(false);
    for (const backend of ['cpu', 'wasm']) expect(timedAt(third, backend) > timedAt(second, backend)).toBe(true);
    expect(third.backend).toBe(third.timings[0].backend);
    expect(third.timings[0].articlesPerSecond).toBeGreaterThanOrEqual(third.timings[1].articlesPerSecond);
  });

  test('a training takes the fastest, unless another is named', async () => {
    const timing = { device: 'CPU', gpu: false, busy: false, timedAt: new Date().toISOString(), identity: '' };
    writeFileSync(FILE, JSON.stringify([{ ...timing, backend: 'wasm', articlesPerSecond: 2 }]));
    onTestFinished(() => rmSync(FILE));
    const { api, add } = freshService();
    await add('news.jsonl', corpus(24));
    const request = { kind: 'fmlg', settings: { ...QUICK, epochs: 1, refitEpochs: 0 } };
    expect((await api.train(request)).backend).toBe('wasm');
    expect((await api.train({ ...request, backend: 'cpu' })).backend).toBe('cpu');
  });
});
