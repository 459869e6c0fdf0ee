import { mkdirSync, readFileSync, readdirSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import ExcelJS from 'exceljs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { advance, withSharedProgress } from '../../../src/main/service/runtime/shared-progress';
import { Problem } from '../../../src/shared/problem';
import { corpus, withoutTags } from '../../support/corpus';
import { read } from '../../support/reading';
import { freshService, problem } from '../../support/workspace';

const awkward = fc.string({ unit: fc.constantFrom(...'=+-@\'",;|[]\n\t a并'.split('')), minLength: 1, maxLength: 8 });
const AWKWARD = fc
  .sample(fc.record({ title: awkward, body: awkward, labels: fc.array(awkward, { maxLength: 2 }) }), {
    seed: 1,
    numRuns: 60,
  })
  .with(0, { title: 'Long \u0001 _x000D_', body: '很长 😀 '.repeat(9000).trim(), analyst_note: '=Mine' })
  .map((article, i) => ({ ...article, id: `=${i}`, published: '2026-01-02T03:04:05Z' }));

const OF_THE_LIBRARY = ['key', 'split', 'suggested', 'arrived', 'event'];
const lasting = (articles) =>
  articles.map((article) =>
    Object.fromEntries(Object.entries(article).filter(([name]) => !OF_THE_LIBRARY.includes(name))),
  );

test.each(['out.csv', 'out.jsonl', 'out.csv.gz', 'out.jsonl.gz', 'out.xlsx'])(
  '%s imports back the same, and suggestions stay suggestions',
  async (name) => {
    const { api, add, find, path } = freshService();
    await add('tagged.jsonl', corpus(40));
    await api.train({ kind: 'linear' });
    await add('new.jsonl', withoutTags(corpus(8, 2)));
    const earlierTags = new Set(corpus(40).flatMap(({ labels }) => labels));
    await add('awkward.jsonl', AWKWARD);
    const laterTags = [...new Set((await find()).flatMap(({ confirmed }) => confirmed))]
      .filter((tag) => !earlierTags.has(tag))
      .sort();
    const [{ key, suggested }] = await find('is:suggested is:unreviewed');
    await api.act({ target: { keys: [key] }, action: { type: 'decide', tag: suggested[0].name, verdict: 'reject' } });
    expect(await api.exportArticles({ file: path(name) })).toMatchObject({ articles: 108 });

    expect(await api.importFiles({ files: [path(name)] })).toMatchObject({ added: 0, updated: 0, unchanged: 108 });
    const other = freshService();
    await other.api.importFiles({ files: [path(name)] });
    // A new library has all the tags at once, so it must hold that the earlier reviews did not cover the later ones.
    const expected = (await find()).map((article) =>
      article.source === 'tagged.jsonl' ? { ...article, undecided: laterTags } : article,
    );
    expect(lasting(await other.find())).toEqual(lasting(expected));
  },
);

test.each(['out.csv', 'out.jsonl', 'out.xlsx'])('%s brings the tags’ descriptions along', async (name) => {
  const { api, add, path } = freshService();
  const descriptions = { title: '=crude, "OPEC"', 利率: '降息、加息', Unused: 'has no article yet' };
  for (const [tag, description] of Object.entries(descriptions)) await api.saveTag({ tag, description });
  await add('a.jsonl', [
    { title: 'Crude rises', body: 'On supply', labels: ['title'] },
    { title: '央行降息', body: '今日', labels: ['利率'] },
  ]);
  async function afterRoundTrip(query, own = []) {
    await api.exportArticles({ file: path(name), query });
    const other = freshService();
    await other.api.addTags({ tags: own });
    expect(await other.api.importFiles({ files: [path(name)] })).toMatchObject({ skipped: [], unusedColumns: [] });
    return Object.fromEntries((await other.api.tags({})).map((tag) => [tag.name, tag.description]));
  }
  expect(await afterRoundTrip('', [{ name: '利率', description: 'mine' }])).toEqual({ ...descriptions, 利率: 'mine' });
  expect(await afterRoundTrip('降息')).toEqual({ 利率: descriptions.利率 });
});

test('a CSV export opens as UTF-8, and no cell starts a formula', async () => {
  const { api, add, path } = freshService();
  await add('awkward.jsonl', AWKWARD);
  await api.exportArticles({ file: path('out.csv') });
  const text = readFileSync(path('out.csv'), 'utf8');
  expect(text[0]).toBe('\uFEFF');
  expect(
    parse(text)
      .flat()
      .filter((cell) => /^\s*[=+\-@]/.test(cell)),
  ).toEqual([]);
});

test('an export that cannot be written says why and leaves nothing', async () => {
  const { api, path } = freshService();
  await expect(api.exportArticles({ file: path('out.exe') })).rejects.toMatchObject(problem('formatUnsupported'));
  await expect(api.exportArticles({ file: path('nowhere/out.csv') })).rejects.toMatchObject(problem('fileUnwritable'));
  await expect(api.exportArticles({ file: path('nowhere/out.xlsx') })).rejects.toMatchObject(problem('fileUnwritable'));
  expect(readdirSync(path(''))).toEqual(['library']);
});

test('a failed export leaves the saved report, its stories and an earlier file as they were', async () => {
  const { api, add, path } = freshService();
  await add('a.jsonl', [{ title: 'Oil rises' }]);
  await api.saveReport({ name: 'macro', query: 'oil', period: 'sinceLast' });
  const before = await api.savedReports({});
  // The last step, putting the file in place, is the one that fails here.
  for (const name of ['folder.md', 'folder.csv']) mkdirSync(path(name));
  for (const name of ['x.xyz', 'nowhere/x.md', 'nowhere/x.csv', 'folder.md', 'folder.csv']) {
    for (const report of [{ save: 'macro' }, { save: 'other' }, { saved: 'macro' }, {}]) {
      await expect(api.exportArticles({ file: path(name), period: 'sinceLast', ...report })).rejects.toMatchObject(
        problem(name === 'x.xyz' ? 'formatUnsupported' : 'fileUnwritable'),
      );
    }
  }
  await expect(api.exportArticles({ file: path('x.md'), saved: 'none' })).rejects.toMatchObject(
    problem('unknownReport'),
  );
  expect([await api.savedReports({}), await api.lastReports({})]).toEqual([before, []]);
  for (const saved of ['macro', undefined])
    expect(await api.previewReport({ period: 'sinceLast', saved })).toMatchObject({ stories: 1 });
  expect(readdirSync(path(''))).toEqual(['a.jsonl', 'folder.csv', 'folder.md', 'library']);
});

test('a working thread’s progress reaches its job, and a cancel reaches the thread', async () => {
  const [controller, reports] = [new AbortController(), []];
  const control = { signal: controller.signal, report: (progress) => reports.push(progress) };
  const work = withSharedProgress(control, 'writing', async (progress) => {
    advance(progress, 0.25);
    await expect.poll(() => reports[0]).toEqual({ phase: 'writing', fraction: 0.25 });
    controller.abort(new Problem('interrupted'));
    advance(progress, 0.5);
  });
  await expect(work).rejects.toMatchObject(problem('interrupted'));
});

test('a cancelled export changes nothing', async () => {
  const { api, add, file, path } = freshService();
  await add('a.jsonl', withoutTags(corpus(600)));
  for (const name of ['out.csv', 'out.jsonl.gz', 'out.xlsx', 'out.md']) {
    file(`written/${name}`, 'earlier');
    const exported = api.exportArticles({ file: path(`written/${name}`), period: 'sinceLast', save: 'Daily' });
    // By now it has been handed to its thread, whose answer takes longer.
    await setImmediate();
    await api.cancel({ kind: 'export' });
    await expect(exported).rejects.toMatchObject(problem('cancelled'));
    expect(readFileSync(path(`written/${name}`), 'utf8')).toBe('earlier');
  }
  expect(readdirSync(path('written'))).toHaveLength(4);
  expect([await api.savedReports({}), await api.lastReports({})]).toEqual([[], []]);
});

async function textOf(file) {
  if (file.endsWith('.xlsx'))
    return JSON.stringify((await new ExcelJS.Workbook().xlsx.readFile(file)).worksheets[0].getSheetValues());
  if (file.endsWith('.docx')) return (await read('back.docx', readFileSync(file))).articles[0].body;
  return String(file.endsWith('.gz') ? gunzipSync(readFileSync(file)) : readFileSync(file));
}

test('each option leaves its part out, and no other, in every format', async () => {
  const { api, add, path } = freshService();
  await add('a.jsonl', [
    { title: 'Oil rises', body: 'TheBody of it.', analyst_note: 'TheNote' },
    { body: `A flash that has no headline, ${'and goes on '.repeat(8)}to TheEnd` },
  ]);
  await api.saveRule({ tag: 'TheSuggestion', query: 'oil' });
  const parts = { excerpts: ['TheBody', 'TheEnd'], notes: ['TheNote'], suggestions: ['TheSuggestion'] };
  const all = ['Oil rises', ...Object.values(parts).flat()];
  for (const format of ['csv', 'csv.gz', 'jsonl', 'jsonl.gz', 'xlsx', 'html', 'md', 'docx']) {
    for (const option of [undefined, ...Object.keys(parts)]) {
      const { file } = await api.exportArticles({ file: path(`out.${format}`), ...(option && { [option]: false }) });
      const text = await textOf(file);
      expect(
        all.filter((part) => !text.includes(part)),
        `${format} without ${option}`,
      ).toEqual(parts[option] ?? []);
    }
  }
});

test.each(['csv', 'jsonl', 'xlsx'])(
  'importing headlines as %s neither empties nor doubles an article',
  async (format) => {
    const [{ api, add, find, path }, other] = [freshService(), freshService()];
    await add('a.jsonl', [
      ...corpus(8),
      { body: 'A flash.' },
      { title: 'Quillmere bids', body: 'Harrowfen Mining rose.' },
    ]);
    const before = lasting(await find());
    const [headlines, whole] = ['headlines', 'whole'].map((name) => path(`${name}.${format}`));
    await api.exportArticles({ file: headlines, excerpts: false });
    await api.exportArticles({ file: whole });
    expect(await api.importFiles({ files: [headlines] })).toMatchObject({ added: 0, updated: 0 });
    expect(lasting(await find())).toEqual(before);

    for (const file of [headlines, whole, headlines]) await other.api.importFiles({ files: [file] });
    const texts = (articles) => Object.fromEntries(articles.map(({ id, title, body }) => [id, [title, body]]));
    expect(await other.find()).toHaveLength(before.length);
    expect(texts(await other.find())).toEqual(texts(before));
  },
);
