import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Library } from '../../../src/main/library/db/library';
import { Problem, messageOf, toOutcome } from '../../../src/shared/problem';
import { corpus } from '../../support/corpus';
import { PROGRAM_FOLDER, freshService, problem, workspace } from '../../support/workspace';

vi.hoisted(() => (process.env.TAGWIRE_WAIT_SECONDS = '1'));

function holdWriteLock(folder) {
  const db = new Database(join(folder, 'library.sqlite')).exec('BEGIN IMMEDIATE');
  onTestFinished(() => void db.close());
  return db;
}

const tagwire = (folder, ...args) =>
  new Promise((resolve) =>
    execFile(process.execPath, [join(PROGRAM_FOLDER, 'cli.js'), '--library', folder, ...args], (error, _, stderr) =>
      resolve([error?.code, stderr]),
    ),
  );

test('calls, jobs and commands say that the library is busy, reading goes on, and nothing is lost', async () => {
  const { api, add, act, find, path, file } = freshService();
  await add('a.jsonl', corpus(4));
  const [{ key }] = await find();
  const holder = holdWriteLock(path('library'));
  const command = tagwire(path('library'), 'import', file('c.jsonl', corpus(4, 3)));
  await expect(act(key, { type: 'note', text: 'Ask' })).rejects.toMatchObject(problem('libraryBusy'));
  await expect(add('b.jsonl', corpus(4, 2))).rejects.toMatchObject(problem('libraryBusy'));
  expect(await command).toEqual([1, expect.stringContaining('tagwire: The library is busy')]);
  expect(await api.overview({})).toMatchObject({ articles: 4 });
  holder.close();
  expect(await add('b.jsonl', corpus(4, 2))).toMatchObject({ added: 4 });
});

test('an upgrade says so, and succeeds later', () => {
  const folder = workspace().path('old');
  cpSync(join(import.meta.dirname, '../../fixtures/format-3'), folder, { recursive: true });
  const holder = holdWriteLock(folder);
  expect(() => Library.open(folder)).toThrow(/^The library is busy/);
  holder.close();
  Library.open(folder).close();
});

test('so does a thread, whether it answers or is stopped by it', async () => {
  const folder = workspace().path('library');
  Library.open(folder).close();
  const library = Library.join(folder);
  holdWriteLock(folder);
  expect(await toOutcome(() => library.write(() => {}))).toEqual({ problem: { code: 'libraryBusy' } });
  library.close();
  expect(messageOf(new Problem('unexpected', { cause: 'database is locked' }))).toEqual({ code: 'libraryBusy' });
});

test('a new library waits for another process that is making it', async () => {
  const folder = workspace().path('library');
  mkdirSync(folder);
  const hold = `const db = new (require('better-sqlite3'))(process.argv[1]).exec('BEGIN IMMEDIATE');
    console.log(); setTimeout(() => db.close(), 200)`;
  await once(spawn(process.execPath, ['-e', hold, join(folder, 'library.sqlite')]).stdout, 'data');
  const library = Library.open(folder);
  expect(library.db.pragma('journal_mode', { simple: true })).toBe('wal');
  library.close();
});
