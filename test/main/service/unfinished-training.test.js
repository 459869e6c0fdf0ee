import { fork, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readSnapshot } from '../../../src/main/ml/snapshot';
import { connect, processChannel } from '../../../src/shared/rpc';
import { corpus } from '../../support/corpus';
import { releasedLibrary } from '../../support/released-library';
import { PROGRAM_FOLDER, problem } from '../../support/workspace';

const ENDLESS = { kind: 'fmlg', settings: { epochs: 1000, patience: 1000 } };
const givenUp = (code) => ({ code: 'trainingGivenUp', values: { cause: expect.objectContaining({ code }) } });

/** As the app has it: each opening goes on with an unfinished training. */
function app() {
  const notices = [];
  const onEvent = (event) => event.type === 'notice' && notices.push(event.message);
  return { ...releasedLibrary(3, onEvent, { scheduled: true }), notices };
}

const requestsOf = ({ inside }) =>
  readdirSync(inside('cache'))
    .filter((name) => name.endsWith('.request'))
    .map((name) => readSnapshot(inside('cache', name)));

/** Returns once the training's articles have been written down. */
async function start(service, options) {
  void service.api.train(options).catch(() => {});
  await expect.poll(() => requestsOf(service)[0]?.outline, { interval: 5, timeout: 30_000 }).toBeDefined();
}

test('a training outlasts any number of quits, even one that comes before its articles are gathered', async () => {
  const { api, close, notices } = app();
  const before = await api.models({});
  void api.train({ kind: 'linear' }).catch(() => {});
  for (let quit = 0; quit < 8; quit++) {
    expect(await api.jobs({})).toMatchObject([{ kind: 'train' }]);
    await close();
  }
  await expect.poll(() => api.jobs({}), { timeout: 60_000 }).toEqual([]);
  expect(await api.models({})).toMatchObject([{ kind: 'linear', active: true }, ...before.map(({ id }) => ({ id }))]);
  expect(notices).toEqual([]);
});

test('a training that five crashes broke off is given up, and that is announced once', async () => {
  const service = app();
  const { api, close, folder, notices } = service;
  await start(service, ENDLESS);
  await close();
  for (let crash = 0; crash < 5; crash++) {
    const child = fork(join(PROGRAM_FOLDER, 'service.js'), [folder], { execArgv: [], serialization: 'json' });
    onTestFinished(() => void child.kill('SIGKILL'));
    expect(await connect({ event() {} }, processChannel(child)).remote.jobs({})).toMatchObject([{ kind: 'train' }]);
    child.kill('SIGKILL');
    await once(child, 'exit');
  }
  for (let opening = 0; opening < 2; opening++) {
    expect([await api.jobs({}), notices, requestsOf(service)]).toEqual([[], [givenUp('trainingKeptCrashing')], []]);
    await close();
  }
});

test('a training that a restore clears away is announced', async () => {
  const service = app();
  await start(service, ENDLESS);
  await service.api.restoreBackup({});
  expect([await service.api.jobs({}), service.notices]).toEqual([[], [givenUp('trainingStateLost')]]);
});

test('the command line says so when its training takes the place of an unfinished one', async () => {
  const service = app();
  await start(service, ENDLESS);
  await service.close();
  const args = [join(PROGRAM_FOLDER, 'cli.js'), 'train', '--model', 'linear', '--library', service.folder];
  expect(spawnSync(process.execPath, args, { encoding: 'utf8' })).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('An unfinished training was given up'),
  });
  expect(requestsOf(service)).toEqual([]);
});

test('an unfinished training’s parent cannot be deleted until that training is cancelled', async () => {
  const service = app();
  const { api, add, close, folder } = service;
  const { id } = (await api.models({})).find(({ kind, active }) => kind !== 'lbgcn' && kind !== 'auto' && !active);
  await add('more.jsonl', corpus(20, 7));
  await start(service, { from: id, settings: ENDLESS.settings });
  await expect(api.deleteModels({ models: [id] })).rejects.toMatchObject(problem('modelBeingTuned'));
  await close();
  const args = [join(PROGRAM_FOLDER, 'cli.js'), 'models', 'delete', id, '--library', folder];
  expect(spawnSync(process.execPath, args, { encoding: 'utf8' }).stderr).toContain('unfinished training');
  await api.cancel({ kind: 'train' });
  await expect.poll(() => api.jobs({}), { timeout: 30_000 }).toEqual([]);
  expect(await api.deleteModels({ models: [id] })).toMatchObject({ deleted: [id] });
});
