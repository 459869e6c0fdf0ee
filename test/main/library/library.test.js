import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { Library } from '../../../src/main/library/db/library';
import { MIGRATIONS } from '../../../src/main/library/db/migrations';
import { corpus } from '../../support/corpus';
import { freshService, workspace } from '../../support/workspace';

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

test('a library and models of the first format open whole, and follow a rename', async () => {
  const folder = workspace().path('old');
  cpSync(join(import.meta.dirname, '../../fixtures/format-1'), folder, { recursive: true });
  const { api, find } = freshService(undefined, { folder });
  expect(await api.overview({})).toMatchObject({ articles: 68, reviewed: 60, timeZone: 'UTC' });
  const suggested = (await find('tag:并购 is:suggested')).map(({ id }) => id);
  expect(suggested).toEqual(['s2-1', 's2-5']);
  await api.saveTag({ tag: '并购', rename: 'Deals' });
  for (const { id, metrics } of await api.models({})) {
    const { evaluation, baseline } = await api.quality({ model: id });
    expect([evaluation.microF1, evaluation.labels.map(({ name }) => name), baseline]).toEqual([
      metrics.microF1,
      expect.arrayContaining(['Deals']),
      null,
    ]);
  }
  await api.tag({});
  expect((await find('tag:Deals is:suggested')).map(({ id }) => id)).toEqual(suggested);
});

test.each([3, 4, 5])(
  'a library of format %i opens whole, and each of its kinds of model scores as it did',
  async (format) => {
    const folder = workspace().path('old');
    cpSync(join(import.meta.dirname, `../../fixtures/format-${format}`), folder, { recursive: true });
    const { api, find, file } = freshService(undefined, { folder });
    expect(await api.overview({})).toMatchObject({ articles: 168, reviewed: 160 });
    expect(await find('is:starred')).toMatchObject([{ note: '跟进 follow up' }]);
    expect([
      await api.rules({}),
      await api.companies({}),
      await api.savedViews({}),
      await api.savedReports({}),
    ]).toMatchObject([[{ query: '要约' }], [{ name: '集团' }], [{ name: 'Deals' }], [{ name: 'Morning' }]]);
    const asked = file('asked.jsonl', corpus(4, 3));
    for (const [model, expected] of Object.entries(JSON.parse(readFileSync(join(folder, 'scores.json'), 'utf8')))) {
      const predictions = await api.predict({ model, file: asked });
      expected.forEach((scores, i) => {
        for (const [tag, score] of Object.entries(scores))
          expect(predictions[i].scores[tag], model).toBeCloseTo(score, 3);
      });
    }
  },
);

test('a library of format 4 keeps its queue, its former names and what its report has held', async () => {
  const folder = workspace().path('old');
  cpSync(join(import.meta.dirname, '../../fixtures/format-4'), folder, { recursive: true });
  function queueIn(db) {
    const queued =
      "SELECT stage, article_id FROM pending UNION ALL SELECT stage, cursor FROM sweeps WHERE stage = 'suggestions'";
    const rows = db.prepare(queued).raw().all();
    db.close();
    return rows;
  }
  const queue = queueIn(new Database(join(folder, 'library.sqlite')));
  Library.open(folder).close();
  expect(queue).not.toEqual([]);
  expect(queueIn(new Database(join(folder, 'library.sqlite')))).toEqual(expect.arrayContaining(queue));
  const { api, find, path } = freshService(undefined, { folder });
  // The upgrade adds work on every article, such as finding its event.
  expect(await api.backlog({})).toEqual({ articles: 168, paused: false });
  expect(await find('tag:earnings')).toEqual(await find('tag:results'));
  const again = { file: path('a.csv'), period: 'sinceLast', saved: 'Morning' };
  expect(await api.exportArticles(again)).toMatchObject({ articles: 0 });
  expect(await api.backlog({})).toEqual({ articles: 0, paused: false });
  expect((await api.articles({ keys: [162] }))[0].suggested).toMatchObject([
    { name: '并购', confidence: expect.any(Number) },
  ]);
});
