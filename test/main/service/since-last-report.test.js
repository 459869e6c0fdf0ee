import { readFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { Library } from '../../../src/main/library/db/library';
import { MIGRATIONS } from '../../../src/main/library/db/migrations';
import { pruneReportHistory } from '../../../src/main/library/reports/pruning';
import { beginImport } from '../../../src/main/library/sources/import/running-imports';
import { freshService, problem } from '../../support/workspace';

const DAY = 86_400_000;
const BODY =
  'Quillmere agreed to buy Harrowfen for 40 million in cash, the two companies said on Monday. The deal gives it three mines ' +
  'and a smelter. Both boards have approved the offer, which is expected to close before the end of the year.';

function desk() {
  const service = freshService();
  const { api, path } = service;
  let files = 0;
  let db;
  onTestFinished(() => db?.close());
  return {
    ...service,
    /** Each call is another source. */
    arrive: (...articles) =>
      service.add(
        `wire-${files++}.jsonl`,
        articles.map((article, i) => ({ id: `${files}-${i}`, ...(article.title ? article : { title: article }) })),
      ),
    /** The headlines of the next run. */
    async run(request, format = 'md') {
      const { file } = await api.exportArticles({ file: path(`out.${format}`), period: 'sinceLast', ...request });
      const pattern = format === 'md' ? /(?<=^### ).*/gm : /(?<="title":")[^"]*/g;
      const titles = readFileSync(file, 'utf8').match(pattern) ?? [];
      return titles.toSorted();
    },
    tag: async (query, tag) => service.act(await api.search({ query }), { type: 'decide', tag, verdict: 'confirm' }),
    sql(text, ...values) {
      const statement = (db ??= new Database(path('library/library.sqlite'))).prepare(text);
      return statement.reader ? statement.pluck().get(...values) : statement.run(...values);
    },
  };
}

test('each saved report and each query counts for itself, however the query is typed', async () => {
  const { api, arrive, run, path } = desk();
  await arrive('Gold price rises', 'Oil falls');
  await api.saveReport({ name: 'Daily' });
  expect(await run({ query: 'gold price' })).toEqual(['Gold price rises']);
  expect(await run({ query: ' Price  (GOLD)' })).toEqual([]);
  await api.exportArticles({ file: path('all.csv') });
  for (const report of [{ saved: 'Daily' }, { save: 'Another' }, {}]) {
    expect(await run(report)).toEqual(['Gold price rises', 'Oil falls']);
    expect(await run(report, 'jsonl')).toEqual([]);
  }
});

test('a first run covers what arrived in the last 24 hours, and later ones all since', async () => {
  const { arrive, run, sql } = desk();
  await arrive({ title: 'Came yesterday', published: new Date().toISOString() });
  sql('UPDATE articles SET added_at = added_at - ?', 1.1 * DAY);
  await arrive({ title: 'Old news', published: '1987-03-01' });
  expect(await run()).toEqual(['Old news']);
  await arrive('Came while the clock was wrong');
  sql('UPDATE articles SET added_at = added_at - ?', 9 * DAY);
  expect(await run()).toEqual(['Came while the clock was wrong']);
});

test('a story that gains its tag late is reported then, through renames and merges', async () => {
  const { api, arrive, run, tag } = desk();
  await arrive('Oil rises', 'Gas falls', 'Coal is flat', 'Wind picks up');
  expect(await run({ query: 'tag:Energy' })).toEqual([]);
  await tag('oil', 'Energy');
  expect(await run({ query: 'tag:energy' })).toEqual(['Oil rises']);
  await api.saveTag({ tag: 'Energy', rename: 'Fuel' });
  await api.saveTag({ tag: 'Energy' });
  await tag('gas', 'Fuel');
  expect(await api.lastReports({})).toMatchObject([{ setup: { query: 'tag:Fuel' } }]);
  expect(await run({ query: 'tag:Fuel' })).toEqual(['Gas falls']);
  await tag('coal', 'Power');
  expect(await run({ query: 'tag:Power' })).toEqual(['Coal is flat']);
  await api.mergeTags({ tag: 'Fuel', into: 'Power' });
  await tag('wind', 'Power');
  expect(await run({ query: 'tag:Power' })).toEqual(['Wind picks up']);
});

test('a late copy is not news, even once the story is regrouped or its reported copy removed', async () => {
  const { arrive, run, sql } = desk();
  const story = { title: 'Quillmere to buy Harrowfen', body: BODY, published: '2020-01-01' };
  const notice = { title: 'The market is closed today', published: '2020-01-01' };
  await arrive(story, notice);
  expect(await run()).toHaveLength(2);
  await arrive({ ...story, body: `${BODY} Shares rose.` });
  expect([await run(), await run({}, 'jsonl')]).toEqual([[], []]);
  sql("UPDATE articles SET story = 'regrouped' WHERE body != ''");
  expect(await run()).toEqual([]);
  sql('DELETE FROM articles WHERE id = 1');
  expect(await run()).toEqual([]);
  sql('DELETE FROM articles');
  await arrive({ ...story, published: '2020-03-01' }, notice);
  expect(await run()).toEqual([]);
  sql('DELETE FROM articles');
  // The same few words much later are a notice that recurs.
  await arrive({ ...notice, published: '2020-12-25' });
  expect(await run()).toEqual([notice.title]);
});

test('the articles of a running import wait for the next run, and those of a killed one do not', async () => {
  const { arrive, run, sql, path } = desk();
  await arrive('Half imported', 'Left by a kill');
  const library = Library.open(path('library'));
  const running = beginImport(library);
  sql('UPDATE articles SET import_id = iif(id = 1, ?, ?)', running.id, 'killed');
  sql("INSERT INTO running_imports (id) VALUES ('killed')");
  expect(await run()).toEqual(['Left by a kill']);
  running.end();
  library.close();
  expect(await run()).toEqual(['Half imported']);
});

test('a deleted report comes back with what it has reported, and a new one of its name begins afresh', async () => {
  const { api, arrive, run } = desk();
  await arrive('Oil rises');
  await api.saveReport({ name: 'Daily' });
  await run({ saved: 'Daily' });
  await api.deleteReport({ name: 'Daily' });
  expect(await api.lastReports({})).toEqual([]);
  await run();
  await api.undo({});
  expect(await run({ saved: 'Daily' })).toEqual([]);
  await api.deleteReport({ name: 'Daily' });
  expect(await run({ save: 'Daily' })).toEqual(['Oil rises']);
});

test('the last report is written again as it was, in any format, and uses nothing up', async () => {
  const { api, arrive, act, run, close } = desk();
  const query = 'is:unread';
  await expect(run({ query, again: true })).rejects.toMatchObject(problem('noLastReport'));
  await arrive('Oil rises');
  await run({ query, title: 'Morning' });
  await act(1, { type: 'mark', mark: 'read', on: true });
  expect(await run({ query })).toEqual([]);
  await arrive('Gold falls');
  await close();
  expect(await api.lastReports({ of: { query } })).toMatchObject([{ stories: 1, setup: { title: 'Morning' } }]);
  for (const format of ['jsonl', 'md']) expect(await run({ query, again: true }, format)).toEqual(['Oil rises']);
  expect(await run({ query })).toEqual(['Gold falls']);
});

test('a run that was killed before its stories were marked is not repeated', async () => {
  const { arrive, run, sql } = desk();
  await arrive('Oil rises');
  await run();
  sql('DELETE FROM reported_articles');
  sql('UPDATE last_reports SET copied = 0');
  expect(await run()).toEqual([]);
});

test('the marks of format 3 are kept', async () => {
  const { api, arrive, run, sql, path } = desk();
  const old = Library.open(path('library'), MIGRATIONS.slice(0, 3));
  const now = Date.now();
  old.run("INSERT INTO sources VALUES (1, 'file', 'old')");
  const arrivals = { First: now - 5 * DAY, Second: now - 4 * DAY, Third: now - 1000, Fourth: now };
  for (const [title, at] of Object.entries(arrivals))
    old.run(
      "INSERT INTO articles (source_id, external_id, added_at, text_hash, story, title, body) VALUES (1, ?, ?, ?, ?, ?, '')",
      [title, at, title, title, title],
    );
  const mark = (newestArticle, at) => JSON.stringify({ at, newestArticle });
  old.run(
    "INSERT INTO saved_reports VALUES ('Weekly', '', '{}', ?), ('Unused', '', '{}', NULL)",
    mark(1, now - 5 * DAY),
  );
  old.run("INSERT INTO settings VALUES ('lastReport', ?)", mark(3, now - 500));
  old.close();

  expect((await api.savedReports({})).map(({ lastRunAt }) => lastRunAt)).toEqual([
    null,
    new Date(now - 5 * DAY).toISOString(),
  ]);
  await arrive('Late copy');
  sql("UPDATE articles SET story = 'First' WHERE title = 'Late copy'");
  sql("DELETE FROM articles WHERE title = 'First'");
  expect(await run({ saved: 'Weekly' })).toEqual(['Fourth', 'Second', 'Third']);
  expect(await run()).toEqual(['Fourth']);
  expect(await run({ query: 'from:old' })).toEqual(['Fourth']);
});

test('what is stored goes with its articles, and with reports that are no longer run', async () => {
  const { api, arrive, run, sql, close, path } = desk();
  await arrive('Oil rises', 'Gold falls');
  for (const report of [{}, { query: 'oil' }, { save: 'Kept' }, { save: 'Deleted' }]) await run(report);
  await api.deleteReport({ name: 'Deleted' });
  sql("DELETE FROM articles WHERE title = 'Gold falls'");
  const counts = () =>
    ['report_series', 'last_reports', 'reported_articles', 'reported_hashes'].map((table) =>
      sql(`SELECT count(*) FROM ${table}`),
    );
  await close();
  const library = Library.open(path('library'));
  await pruneReportHistory(library, Date.now() + 370 * DAY);
  expect(counts()).toEqual([4, 4, 4, 6]);
  await pruneReportHistory(library, Date.now() + 410 * DAY);
  expect(counts()).toEqual([2, 2, 2, 0]);
  library.close();
  expect([await run(), await run({ saved: 'Kept' })]).toEqual([[], []]);
});

const NAMES = 'Aldwick Brennock Corvane Dunmarrow Elsworth Fenlark Garrowby Halcrest Ingleby Jorvale'.split(' ');
const story = fc.constantFrom(...NAMES);
const REPORTS = [{}, { query: 'tag:Energy' }, { query: 'tag:Energy', save: 'Saved' }];
const step = fc.oneof(
  { weight: 3, arbitrary: fc.record({ type: fc.constant('arrive'), story }) },
  { weight: 3, arbitrary: fc.record({ type: fc.constantFrom('tag', 'tag', 'remove'), story }) },
  {
    weight: 4,
    arbitrary: fc.record({
      type: fc.constantFrom('run', 'run', 'run', 'fail', 'again'),
      report: fc.constantFrom(...REPORTS),
      format: fc.constantFrom('md', 'jsonl'),
    }),
  },
);

test.each([1, 2, 3])('each story is reported once, and none is skipped (seed %i)', async (seed) => {
  const { api, arrive, run, tag, sql, path } = desk();
  const [present, tagged] = [new Set(), new Set()];
  const reported = new Map(REPORTS.map((report) => [report, { all: [], last: [] }]));
  const actions = {
    async arrive({ story: title }) {
      await arrive({ title, published: '2020-01-01' });
      present.add(title);
    },
    async tag({ story: title }) {
      if (!present.has(title)) return;
      await tag(title, 'Energy');
      tagged.add(title);
    },
    remove({ story: title }) {
      sql('DELETE FROM articles WHERE title = ?', title);
      for (const set of [present, tagged]) set.delete(title);
      for (const own of reported.values()) own.last = own.last.filter((name) => name !== title);
    },
    async run({ report, format }) {
      const own = reported.get(report);
      const due = NAMES.filter((title) => (report.query ? tagged : present).has(title) && !own.all.includes(title));
      expect([...new Set(await run(report, format))]).toEqual(due);
      own.all.push(...due);
      if (due.length > 0) own.last = due;
    },
    fail: ({ report, format }) =>
      expect(api.exportArticles({ file: path(`no/out.${format}`), period: 'sinceLast', ...report })).rejects.toThrow(),
    async again({ report, format }) {
      const { all, last } = reported.get(report);
      if (all.length === 0) return;
      expect([...new Set(await run({ query: report.query, saved: report.save, again: true }, format))]).toEqual(last);
    },
  };
  const ending = REPORTS.map((report) => ({ type: 'run', report, format: 'md' }));
  for (const next of [...fc.sample(step, { seed, numRuns: 90 }), ...ending]) await actions[next.type](next);
  for (const { all } of reported.values()) expect(all.length).toBeGreaterThan(1);
});
