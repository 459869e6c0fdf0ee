import { fork } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import Database from 'better-sqlite3';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Library } from '../../../src/main/library/db/library';
import { beginImport } from '../../../src/main/library/sources/import/running-imports';
import { backupFile, listBackups, writeBackup } from '../../../src/main/library/upkeep/backup-files';
import { restoreBackup } from '../../../src/main/library/upkeep/restore';
import { connect, processChannel } from '../../../src/shared/rpc';
import { corpus } from '../../support/corpus';
import { releasedLibrary } from '../../support/released-library';
import { PROGRAM_FOLDER, freshService, workspace } from '../../support/workspace';

const DAY_MS = 86_400_000;

function valuesIn(file, sql) {
  const db = new Database(file);
  const values = db.prepare(sql).pluck().all();
  db.close();
  return values;
}

function withLibrary(folder, work) {
  const library = Library.open(folder);
  try {
    return work(library);
  } finally {
    library.close();
  }
}

const addWork = (library, name) => library.run('INSERT INTO tags (name, key) VALUES (?, ?)', name, name);
const workIn = (file) => valuesIn(file, 'SELECT name FROM tags');

function stopTheClock() {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
}

test('no number of restores loses work', () => {
  const folder = workspace().path('library');
  withLibrary(folder, (library) => writeBackup(library.db, folder, 'manual'));
  const work = Array.from({ length: 9 }, (_, i) => `work ${i}`);
  for (const name of work) {
    withLibrary(folder, (library) => addWork(library, name));
    restoreBackup(folder);
  }
  expect(listBackups(folder).flatMap(({ name }) => workIn(backupFile(folder, name)))).toEqual(work.toReversed());
});

test('restoring an older format again and again pushes out no backup', async () => {
  const { api } = releasedLibrary(1);
  await api.savedViews({});
  const [first] = await api.backups({});
  for (let i = 0; i < 3; i++) {
    await api.restoreBackup({});
    await api.savedViews({});
  }
  expect(await api.backups({})).toContainEqual(first);
});

test('whatever the clock says, the last seven daily backups stay, and a restore takes the last', () => {
  stopTheClock();
  const { path } = workspace();
  const now = Date.now();
  let run = 0;
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -3, max: 3 }), { minLength: 9, maxLength: 11 }), (years) => {
      const folder = path(`library-${run++}`);
      const made = withLibrary(folder, (library) =>
        years.map((off, i) => {
          vi.setSystemTime(now + off * 365 * DAY_MS);
          addWork(library, `work ${i}`);
          return writeBackup(library.db, folder, 'daily').name;
        }),
      );
      vi.setSystemTime(now);
      expect(listBackups(folder).map(({ name }) => name)).toEqual(made.slice(-7).reverse());
      restoreBackup(folder);
      expect(workIn(join(folder, 'library.sqlite'))).toHaveLength(years.length);
    }),
    { seed: 1, numRuns: 5 },
  );
});

test.each([
  ['an hour', 3_600_000],
  ['years', 900 * DAY_MS],
])('a daily backup stamped %s ahead stops no other, and is not restored', async (_, ahead) => {
  const { api, add, find, path } = freshService();
  await add('a.jsonl', corpus(4));
  const { name } = await api.backUp({});
  const stamp = new Date(Date.now() + ahead).toISOString().replaceAll(/[-:.]/g, '');
  cpSync(path(`library/backups/${name}`), path(`library/backups/${stamp}-daily.sqlite`));
  await add('b.jsonl', corpus(4, 2));
  await api.keepUp({});
  await api.keepUp({});
  expect((await api.backups({})).map(({ reason }) => reason)).toEqual(['daily', 'manual', 'daily']);
  await api.restoreBackup({});
  expect(await find()).toHaveLength(8);
});

test('a backup that is taken during an import is not kept', () => {
  const folder = workspace().path('library');
  withLibrary(folder, (library) => {
    const running = beginImport(library);
    for (const reason of ['daily', 'manual']) expect(() => writeBackup(library.db, folder, reason)).toThrow(/import/);
    running.end();
  });
  expect(readdirSync(backupFile(folder))).toEqual([]);
});

/** Another process, stopped part of the way through an import. */
async function halfImport({ path, file }, articles) {
  const child = fork(join(PROGRAM_FOLDER, 'service.js'), [path('library')], { execArgv: [], serialization: 'json' });
  onTestFinished(() => void child.kill('SIGKILL'));
  const { remote } = connect({ event() {} }, processChannel(child));
  const count = (table) => valuesIn(path('library/library.sqlite'), `SELECT count(*) FROM ${table}`)[0];
  const before = count('articles');
  void remote.importFiles({ files: [file('large.jsonl', articles)] }).catch(() => {});
  while (count('articles') === before) await setTimeout(2);
  child.kill('SIGSTOP');
  expect(count('running_imports')).toBe(1);
  return child;
}

test.skipIf(process.platform === 'win32')(
  'the daily backup is put off by another process’s import, and one made by hand waits for it',
  async () => {
    const service = freshService();
    const { api, add, path } = service;
    await add('a.jsonl', corpus(4));
    const child = await halfImport(service, corpus(3000, 2));
    const asked = api.backUp({});
    await api.keepUp({});
    expect(await api.backups({})).toEqual([]);
    child.kill('SIGCONT');
    const file = backupFile(path('library'), (await asked).name);
    expect(valuesIn(file, 'SELECT count(reviewed_through) FROM articles')).toEqual([3004]);
  },
);

test.skipIf(process.platform === 'win32')('a killed import holds up no backup', async () => {
  const service = freshService();
  await service.add('a.jsonl', corpus(4));
  const child = await halfImport(service, corpus(3000, 2));
  child.kill('SIGKILL');
  await once(child, 'exit');
  await service.api.keepUp({});
  expect(await service.api.backups({})).toMatchObject([{ reason: 'daily' }]);
});

test('a run of short imports, as from feeds, does not starve the daily backup', async () => {
  const { api, add, path } = freshService();
  await add('a.jsonl', corpus(4));
  const other = Library.open(path('library'));
  onTestFinished(() => other.close());
  const state = { done: false };
  const importing = (async () => {
    for (let i = 0; !state.done; i++, await setTimeout(60)) {
      const running = beginImport(other);
      addWork(other, `half ${i}`);
      await setTimeout(60);
      addWork(other, `rest ${i}`);
      running.end();
    }
  })();
  await api.keepUp({});
  state.done = true;
  await importing;
  const [{ name }] = await api.backups({});
  const count = (part) => workIn(backupFile(path('library'), name)).filter((own) => own.startsWith(part)).length;
  expect(count('half')).toBeGreaterThan(0);
  expect(count('rest')).toBe(count('half'));
});

test.skipIf(process.platform === 'win32')('backups are for their owner alone', () => {
  const folder = workspace().path('library');
  const { name } = withLibrary(folder, (library) => writeBackup(library.db, folder, 'manual'));
  const modeOf = (file) => statSync(file).mode & 0o777;
  expect([modeOf(backupFile(folder)), modeOf(backupFile(folder, name))]).toEqual([0o700, 0o600]);
  for (const file of [backupFile(folder, name), join(folder, 'library.sqlite')]) chmodSync(file, 0o644);
  restoreBackup(folder);
  const replaced = backupFile(folder, listBackups(folder)[0].name);
  expect([modeOf(replaced), modeOf(join(folder, 'library.sqlite'))]).toEqual([0o600, 0o600]);
});

test('what was new when a backup was made is new at the first visit after its restore', async () => {
  const { api } = freshService();
  const since = await api.looking({ look: 'caughtUp' });
  await expect.poll(Date.now).toBeGreaterThan(since);
  await api.looking({ look: 'staying' });
  await api.backUp({});
  await api.restoreBackup({});
  expect(await api.looking({ look: 'arriving' })).toBe(since);
});
