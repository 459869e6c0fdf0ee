import { readFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { Library } from '../../../src/main/library/library';
import { MIGRATIONS } from '../../../src/main/library/migrations';
import { workspace } from '../../support/workspace';

test('a migration runs once, and a failed one leaves nothing behind', () => {
  const folder = workspace().path('library');
  const added = [...MIGRATIONS, 'CREATE TABLE later (x)'];
  expect(() => Library.open(folder, [...MIGRATIONS, 'CREATE TABLE later (x); not sql'])).toThrow(/cannot be opened/);
  Library.open(folder, added).close();
  const library = Library.open(folder, added);
  expect(
    ['user_version', 'journal_mode', 'foreign_keys'].map((name) => library.db.pragma(name, { simple: true })),
  ).toEqual([added.length, 'wal', 1]);
  library.close();
});

test.each([
  [
    'a newer library',
    /newer Tagwire/,
    (folder) => Library.open(folder, [...MIGRATIONS, 'CREATE TABLE later (x)']).close(),
  ],
  [
    'another program’s database',
    /another program/,
    (folder) => new Database(`${folder}/library.sqlite`).exec('CREATE TABLE theirs (x)').close(),
  ],
  ['a damaged file', /not a database/, (_, file) => file('library.sqlite', 'x'.repeat(5000))],
])('%s is refused untouched', (_, message, make) => {
  const { path, file } = workspace();
  make(path(''), file);
  const before = readFileSync(path('library.sqlite'));
  expect(() => Library.open(path(''))).toThrow(message);
  expect(readFileSync(path('library.sqlite'))).toEqual(before);
});
