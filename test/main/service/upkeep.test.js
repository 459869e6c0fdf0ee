import { closeSync, cpSync, openSync, readFileSync, readdirSync, rmSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { corpus } from '../../support/corpus';
import { freshService, problem, workspace } from '../../support/workspace';

const DAY_MS = 86_400_000;
const star = { type: 'mark', mark: 'starred', on: true };

test('daily backups rotate, and one made by hand stays', async () => {
  const { api, add, path } = freshService();
  await add('a.jsonl', corpus(4));
  const { name } = await api.backUp({});
  for (let day = 1; day <= 7; day++)
    cpSync(path(`library/backups/${name}`), path(`library/backups/2020010${day}T080000000Z-daily.sqlite`));
  await api.keepUp({});
  await api.keepUp({});
  expect((await api.backups({})).map(({ reason }) => reason).sort()).toEqual([...Array(7).fill('daily'), 'manual']);
  expect((await api.backups({})).at(-1).createdAt).toMatch(/^2020-01-02/);
});

test('a restore goes back, and can itself be taken back', async () => {
  const { api, add, act, find } = freshService();
  await add('a.jsonl', corpus(8));
  await api.backUp({});
  await act((await find())[0].key, star);
  await api.restoreBackup({});
  expect([(await find()).length, await find('is:starred')]).toEqual([8, []]);
  await api.restoreBackup({ name: (await api.backups({})).find(({ reason }) => reason === 'replaced').name });
  expect(await find('is:starred')).toHaveLength(1);
  await expect(api.restoreBackup({ name: 'library.sqlite' })).rejects.toMatchObject(problem('unknownBackup'));
});

test('a restore is refused while another program has the library open', async () => {
  const { api, add, path } = freshService();
  await add('a.jsonl', corpus(8));
  await api.backUp({});
  await expect(freshService(undefined, { folder: path('library') }).api.restoreBackup({})).rejects.toMatchObject(
    problem('libraryInUse'),
  );
});

test('an upgrade is preceded by a backup of the old format', async () => {
  const folder = workspace().path('old');
  cpSync(join(import.meta.dirname, '../../fixtures/format-1'), folder, { recursive: true });
  const { api } = freshService(undefined, { folder });
  await api.overview({});
  const [{ name, reason }] = await api.backups({});
  const db = new Database(join(folder, 'backups', name));
  expect([reason, db.pragma('user_version', { simple: true })]).toEqual(['upgrade', 1]);
  db.close();
});

function overwrite(file, position) {
  const handle = openSync(file, 'r+');
  writeSync(handle, Buffer.alloc(9000, 0x5a), 0, 9000, position);
  closeSync(handle);
}

test.each([
  ['its first page', (file) => overwrite(file, 0)],
  ['pages in the middle', (file) => overwrite(file, 40_000)],
])('a library with damage to %s is left as it is, and offered its backup', async (_, damage) => {
  const { api, add, find, path, close } = freshService();
  await add('a.jsonl', corpus(60));
  await api.backUp({});
  await close();
  const file = path('library/library.sqlite');
  damage(file);
  const damaged = readFileSync(file);
  await expect(add('b.jsonl', corpus(4, 2))).rejects.toMatchObject({
    detail: { code: 'libraryDamaged', values: { advice: { code: 'restoreBackup' } } },
  });
  expect(readFileSync(file).equals(damaged)).toBe(true);
  await api.restoreBackup({});
  expect(await find()).toHaveLength(60);
  const aside = readdirSync(path('library/backups')).find((name) => name.endsWith('damaged'));
  expect(readFileSync(path(`library/backups/${aside}/library.sqlite`)).equals(damaged)).toBe(true);
});

test('a missing database is not replaced by an empty one, and a damaged backup is not restored', async () => {
  const { api, add, path, close } = freshService();
  await add('a.jsonl', corpus(60));
  const [good, bad] = [await api.backUp({}), await api.backUp({})];
  await close();
  rmSync(path('library/library.sqlite'));
  overwrite(path(`library/backups/${bad.name}`), 40_000);
  await expect(api.overview({})).rejects.toMatchObject(problem('libraryDamaged'));
  await expect(api.restoreBackup({})).rejects.toMatchObject(problem('backupDamaged'));
  await api.restoreBackup({ name: good.name });
  expect(await api.overview({})).toMatchObject({ articles: 60 });
});

test('retention removes only old articles that hold none of the analyst’s work, after a backup', async () => {
  const { api, add, act, find } = freshService();
  const article = (id, days) => ({
    id,
    title: `The ${id} story`,
    published: new Date(Date.now() - days * DAY_MS).toISOString(),
  });
  const kept = {
    starred: star,
    noted: { type: 'note', text: 'Ask about this' },
    confirmed: { type: 'decide', tag: 'x', verdict: 'confirm' },
    rejected: { type: 'decide', tag: 'x', verdict: 'reject' },
    reviewed: { type: 'review' },
  };
  await add('a.jsonl', [...['plain', ...Object.keys(kept)].map((id) => article(id, 100)), article('recent', 10)]);
  for (const [id, action] of Object.entries(kept)) await act((await find(id))[0].key, action);
  expect([await api.retention({}), await api.countExpired({ days: 30 })]).toEqual([{ days: null }, 1]);
  expect(await api.setRetention({ days: 30 })).toEqual({ removed: 1 });
  expect((await find()).map(({ id }) => id).sort()).toEqual([...Object.keys(kept), 'recent'].sort());
  await api.restoreBackup({});
  expect([(await find('plain')).length, await api.retention({})]).toEqual([1, { days: null }]);
});
