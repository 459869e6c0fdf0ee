import { chmodSync, cpSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Library } from '../../../src/main/library/db/library';
import { corpus } from '../../support/corpus';
import { freshService, workspace } from '../../support/workspace';

const everythingIn = (folder) => ['.', ...readdirSync(folder, { recursive: true })].map(String).sort();
const openToOthers = (folder) => everythingIn(folder).filter((name) => statSync(join(folder, name)).mode & 0o077);

function openToAll(folder) {
  for (const path of everythingIn(folder).map((name) => join(folder, name)))
    chmodSync(path, statSync(path).isDirectory() ? 0o755 : 0o644);
}

describe.skipIf(process.platform === 'win32')('in a folder that is open to all', () => {
  test('a new library is its owner’s alone, and the folder’s other things stay as they are', async () => {
    const { path, file } = workspace();
    file('shared/notes.txt', '');
    openToAll(path('shared'));
    const { api, add, close } = freshService(undefined, { folder: path('shared') });
    await add('a.jsonl', corpus(4));
    expect(everythingIn(path('shared'))).toEqual(
      expect.arrayContaining(['library.sqlite-wal', 'library.sqlite-shm', 'models', 'cache']),
    );
    expect(openToOthers(path('shared'))).toEqual(['.', 'notes.txt']);
    const { name } = await api.backUp({});
    await api.restoreBackup({ name });
    await close();
    expect(openToOthers(path('shared'))).toEqual(['.', 'notes.txt']);
  });

  test('an empty folder becomes the library’s own', () => {
    const folder = workspace().path('empty');
    mkdirSync(folder);
    openToAll(folder);
    Library.open(folder).close();
    expect(openToOthers(folder)).toEqual([]);
  });

  test.each([
    [[], []],
    [['notes.txt'], ['.', 'notes.txt']],
    [['models/dcf.xlsx'], ['.', 'models', 'models/dcf.xlsx']],
  ])('a released library beside %j is closed to others', (others, stillOpen) => {
    const { path, file } = workspace();
    cpSync(join(import.meta.dirname, '../../fixtures/format-3'), path('old'), {
      recursive: true,
      filter: (name) => !name.endsWith('.json'),
    });
    for (const name of ['cache/tokens', 'backups/20260101T000000000Z-damaged/library.sqlite', ...others])
      file(`old/${name}`, 'x');
    openToAll(path('old'));
    const library = Library.open(path('old'));
    expect(openToOthers(path('old'))).toEqual(stillOpen);
    library.close();
  });

  test('a damaged library is closed to others too', () => {
    const { path, file } = workspace();
    file('old/library.sqlite', 'x'.repeat(5000));
    openToAll(path('old'));
    expect(() => Library.open(path('old'))).toThrow(/damaged/);
    expect(openToOthers(path('old'))).toEqual([]);
  });
});
