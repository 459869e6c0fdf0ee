import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import ExcelJS from 'exceljs';
import { DateTime } from 'luxon';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { composeBriefing } from '../../../src/main/report/briefing/compose';
import { corpus, withoutTags } from '../../support/corpus';
import { read } from '../../support/reading';
import { freshService } from '../../support/workspace';

const HOSTILE = '<img src=x onerror=y> [a](javascript:z) \u0007';

async function morning() {
  const service = freshService();
  await service.add('wire.jsonl', [
    { title: '霁禾银行发布年报', body: '净利润同比增长。', labels: ['业绩'], url: 'https://wire.example/1' },
    { title: 'Quillmere to buy Harrowfen', body: HOSTILE, url: 'javascript:z' },
  ]);
  await service.api.saveRule({ tag: 'Deals', query: 'buy' });
  await service.act(1, { type: 'note', text: '好于预期' });
  return service;
}

test.each(['html', 'md', 'docx', 'pdf'])(
  'a briefing as %s holds its groups, notes and marks, in Chinese too',
  async (format) => {
    const { api, path } = await morning();
    expect(await api.exportArticles({ file: path(`out.${format}`), title: '晨报 Morning' })).toMatchObject({
      articles: 2,
    });
    const bytes = readFileSync(path(`out.${format}`));
    const { title, body } =
      format === 'html' ? { title: '', body: bytes.toString() } : (await read(`back.${format}`, bytes)).articles[0];
    for (const part of [
      '晨报 Morning',
      '2 stories',
      'Stories by tag',
      '霁禾银行发布年报',
      '净利润同比增长。',
      '好于预期',
      'Deals (suggested)',
      '[a](javascript:z)',
    ])
      expect(`${title} ${body}`).toContain(part);
    if (format === 'html' || format === 'md') expect(bytes.toString()).toContain('https://wire.example/1');
    if (format === 'html' || format === 'md') expect(bytes.toString()).not.toMatch(/<img|href="javascript/);
  },
);

test('a briefing names an event as the inbox does, whichever flash matched', async () => {
  const { api, add } = await morning();
  const titles = ['Norvik Strait closes', 'Fog!'];
  await add(
    'strait.jsonl',
    titles.map((title) => ({ title, body: `${title} for now.` })),
  );
  await api.joinEvents({ keys: await api.search({ query: 'Norvik OR fog' }) });
  const [{ headline }] = await api.eventRows({ keys: await api.events({ query: 'Norvik OR fog' }) });
  for (const query of ['Norvik', 'fog'])
    expect((await api.previewReport({ query })).groups[0].entries).toMatchObject([{ title: headline }]);
});

test('a guess under an even chance is neither printed nor charted', () => {
  const suggested = Object.entries({ crude: 0.98, oily: 0.26 }).map(([name, confidence]) => ({ name, confidence }));
  const event = { title: 'Crude dips', body: '', published: null, url: null, confirmed: [], sources: [], suggested };
  const { groups, chart } = composeBriefing(
    { events: [event], stories: 1, asked: [], now: DateTime.now() },
    { language: 'en', groupBy: 'tag', suggestions: true, marks: true, chart: true },
  );
  expect(groups[0].entries[0].tags).toEqual([{ text: 'crude (suggested, 98%)', suggested: true }]);
  expect(chart.bars.map(({ name }) => name)).toEqual(['crude']);
});

test('without suggestions, neither a group nor a match comes from one', async () => {
  const { api } = await morning();
  const groups = async (request) => (await api.previewReport(request)).groups.map(({ name }) => name);
  expect(await groups({ suggestions: false, language: 'zh' })).toEqual(['业绩', '未打标签']);
  expect([await groups({ query: 'tag:Deals', suggestions: false }), await groups({ keys: [2] })]).toEqual([
    [],
    ['Deals'],
  ]);
});

test('since the last report means what has arrived since, whatever its date', async () => {
  const { api, add, path } = await morning();
  await api.saveReport({ name: 'Daily', period: 'sinceLast' });
  const run = async (saved) =>
    (await api.exportArticles({ file: path('out.md'), period: 'sinceLast', saved })).articles;
  expect(await run('Daily')).toBe(2);
  await add('late.jsonl', [{ title: 'Late', published: '2020-01-01' }]);
  await api.exportArticles({ file: path('few.md'), keys: [1] });
  expect(await run()).toBe(3);
  expect((await api.previewReport({ period: 'sinceLast', again: true })).stories).toBe(3);
  expect([await run(), await run('Daily'), await run('Daily')]).toEqual([0, 1, 0]);
});

test('a tag’s name from a colleague’s model stays text in every export', async () => {
  const name = '=1+1 </text><script>x</script> [a](javascript:z) "';
  const [theirs, { api, add, path }] = [freshService(), freshService()];
  await theirs.add('a.jsonl', corpus(80));
  await theirs.api.saveTag({ tag: 'earnings', rename: name });
  await theirs.api.train({ kind: 'linear' });
  const { id } = await api.importModel(await theirs.api.exportModel({ file: theirs.path('m.tagwire') }));
  await add('today.jsonl', withoutTags(corpus(8, 2)));
  await api.activateModel({ model: id });

  for (const format of ['html', 'md', 'docx', 'csv', 'xlsx']) await api.exportArticles({ file: path(`out.${format}`) });
  for (const format of ['html', 'csv']) await api.exportQuality({ file: path(`card.${format}`) });
  const text = (file) => readFileSync(path(file), 'utf8');
  for (const page of [text('out.html'), marked.parse(text('out.md')), text('card.html')]) {
    expect(page).toMatch(/=1\+1/);
    expect(page).not.toMatch(/<script|href="javascript/);
  }
  expect((await read('back.docx', readFileSync(path('out.docx')))).articles[0].body).toContain(name);
  for (const table of ['out.csv', 'card.csv']) {
    const cells = parse(text(table), { bom: true }).flat();
    expect([cells.some((cell) => cell.includes('=1+1')), cells.some((cell) => cell.startsWith('='))]).toEqual([
      true,
      false,
    ]);
  }
  const [sheet] = (await new ExcelJS.Workbook().xlsx.readFile(path('out.xlsx'))).worksheets;
  expect(JSON.stringify(sheet.getSheetValues())).toContain('=1+1');
  expect(JSON.stringify(sheet.getSheetValues())).not.toContain('"formula"');
});

test('a story that was dealt with stays in a report of suggestions, unless its tag was rejected', async () => {
  const { api, add, act } = freshService();
  await add('a.jsonl', [{ title: 'Oil rises' }, { title: 'Olive oil' }]);
  await api.saveRule({ tag: 'crude', query: 'oil' });
  const also = await api.search({ query: 'oil' });
  await act(await api.search({ query: 'olive' }), { type: 'answer', verdict: 'reject' });
  await act(also, { type: 'review' });
  const query = 'is:suggested tag:crude';
  expect(await api.previewReport({ query })).toMatchObject({ stories: 0 });
  expect((await api.previewReport({ query, also })).groups).toMatchObject([{ entries: [{ title: 'Oil rises' }] }]);
});
