import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { NEWS } from '../../support/day-of-news';
import { PROGRAM_FOLDER, freshService } from '../../support/workspace';

const { deal, copy } = NEWS.en;
const outline = ({ groups }) => groups.map(({ name, entries }) => [name, ...entries.map(({ title }) => title)]);

test('each event stands once, under what any of its copies is tagged with or names', async () => {
  const { api, add } = freshService();
  await api.saveCompany({ name: 'Dunmarrow', aliases: [], tickers: [] });
  await api.setTimeZone({ zone: 'Asia/Shanghai' });
  const [first, second] = ['2026-03-02T01:00:00Z', '2026-03-03T01:00:00Z'];
  await add('a.jsonl', [
    { ...deal, published: first, labels: ['acq', 'crude'] },
    { title: 'Refinery is sold', published: first, labels: ['acq'] },
    { ...copy, published: second },
  ]);
  await add('b.jsonl', [
    {
      ...copy,
      source: 'First',
      body: `${copy.body} Dunmarrow runs them.`,
      published: '2026-03-03T00:55:00Z',
      labels: ['metals'],
    },
  ]);
  const report = (request) => api.previewReport(request);

  expect(outline(await report({})).map((group) => group.toSorted())).toEqual([
    [deal.title, 'Refinery is sold', 'acq'],
    [copy.title, 'metals'],
  ]);
  expect(outline(await report({ query: 'tag:crude' }))).toEqual([['crude', deal.title]]);
  expect(outline(await report({ query: 'from:"Other wire"', groupBy: 'company' }))).toEqual([
    ['Dunmarrow', copy.title],
  ]);
  const byDay = await report({ groupBy: 'day' });
  expect(byDay.groups.map(({ name }) => name)).toEqual(['Tuesday, 3 March 2026', 'Monday, 2 March 2026']);
  expect(byDay.groups[1].entries[0].byline).toMatch(/2 Mar 2026, 09:00 UTC\+8/);
  expect((await report({ groupBy: 'none' })).groups).toMatchObject([{ name: '', stories: 3 }]);
});

test('without the chart and the marks, a story stays under its suggested tag', async () => {
  const { api, add } = freshService();
  await add('a.jsonl', [deal]);
  await api.saveRule({ tag: 'Deals', query: 'buy' });
  const briefing = await api.previewReport({ marks: false, chart: false });
  expect(briefing).toMatchObject({ chart: { bars: [] }, groups: [{ name: 'Deals', entries: [{ tags: [] }] }] });
  expect((await api.previewReport({ marks: false })).chart).toMatchObject({ legend: null, bars: [{ stories: 1 }] });
});

test('the heading reaches back to a story that was tagged late', async () => {
  const { api, add, act, path } = freshService();
  await add('a.jsonl', [{ title: 'Oil rises', published: '2020-05-06T12:00:00Z' }]);
  const request = { query: 'tag:Energy', period: 'sinceLast' };
  await api.exportArticles({ file: path('first.md'), ...request });
  await act(1, { type: 'decide', tag: 'Energy', verdict: 'confirm' });
  expect((await api.previewReport(request)).summary).toMatch(/^[67] May 2020, .* – .* UTC/);
});

test('an excerpt ends with a sentence, not with an initial', async () => {
  const { api, add } = freshService();
  const first = 'Prices rose for a third day in a row as buyers came back to the market after the holiday.';
  const second = `The chairman of the company, who spoke to reporters in the U.S. Virgin Islands, is Lee R. Raymond ${'and so on '.repeat(20)}again.`;
  await add('a.jsonl', [{ title: 'Oil rises', body: `${first} ${second}` }]);
  expect((await api.previewReport({})).groups[0].entries[0].excerpt).toBe(first);
});

test('a file that cannot be written is explained in plain words', async () => {
  const { api, path } = freshService();
  mkdirSync(path('folder.md'));
  await expect(api.exportArticles({ file: path('folder.md') })).rejects.toThrow(/written: it is a folder\.$/);
  await expect(api.exportArticles({ file: path('no/a.csv') })).rejects.toThrow(/written: its folder does not exist\.$/);
});

test('the command line replaces another query’s set-up only when told to', async () => {
  const { api, path } = freshService();
  await api.saveReport({ name: 'Daily', query: 'oil' });
  const words = [join(PROGRAM_FOLDER, 'cli.js'), '--library', path('library'), 'export', 'gold', '--save', 'Daily'];
  async function queryAfter(...more) {
    const { status } = spawnSync(process.execPath, [...words, '--out', path('out.md'), ...more]);
    return [status, (await api.savedReports({}))[0].setup.query];
  }
  expect(await queryAfter()).toEqual([1, 'oil']);
  expect(await queryAfter('--replace')).toEqual([0, 'gold']);
});
