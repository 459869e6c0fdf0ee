import { rmSync, utimesSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { corpus, jsonLines } from '../../support/corpus';
import { freshService, problem } from '../../support/workspace';

const STORY = {
  id: '1',
  title: 'Quillmere to buy Harrowfen',
  body: 'Quillmere Foods agreed on Monday to buy Harrowfen Marine for 40 million in cash, and expects to close in spring.',
  labels: ['deals'],
};

test('the same articles again change nothing, under any name and with or without ids', async () => {
  const { add, find } = freshService();
  const articles = [...corpus(20), { title: 'no id', published: '2026-01-01', labels: ['x'] }];
  expect(await add('a.jsonl', articles)).toMatchObject({ added: 21, updated: 0, unchanged: 0, skipped: [] });
  const before = await find();
  expect(await add('a.jsonl', articles)).toMatchObject({ added: 0, updated: 0, unchanged: 21 });
  expect(await add('copy.jsonl.gz', gzipSync(jsonLines(articles)))).toMatchObject({
    added: 0,
    updated: 0,
    unchanged: 21,
  });
  expect(await find()).toEqual(before);
});

test('an edit keeps the article, its decisions and its earlier text', async () => {
  const { api, add, find, path } = freshService();
  await add('a.jsonl', [STORY]);
  const [{ key }] = await find();
  await api.act({ target: { keys: [key] }, action: { type: 'decide', tag: 'mine', verdict: 'confirm' } });
  const edited = { ...STORY, body: STORY.body.replace('spring', 'autumn'), labels: ['mergers'] };
  expect(await add('a.jsonl', [edited])).toMatchObject({ added: 0, updated: 1 });
  expect(await add('a.jsonl', [STORY])).toMatchObject({ unchanged: 1 });
  expect(await find('autumn')).toMatchObject([{ key, body: edited.body, confirmed: ['mergers', 'mine'] }]);
  expect(await find('spring')).toEqual([]);
  const db = new Database(path('library/library.sqlite'), { readonly: true });
  expect(db.prepare('SELECT body FROM earlier_texts').all()).toEqual([{ body: STORY.body }]);
  db.close();
});

test('a corrected copy under another name is known by its other rows', async () => {
  const { add } = freshService();
  await add('a.jsonl', [STORY, ...corpus(3)]);
  expect(await add('a v2.jsonl', [{ ...STORY, title: 'Quillmere buys Harrowfen' }, ...corpus(3)])).toMatchObject({
    added: 0,
    updated: 1,
    unchanged: 3,
  });
});

test.each(['monday.csv', 'tuesday.csv', 'other/monday.csv'])(
  'rows numbered from 1 in %s overwrite nothing',
  async (name) => {
    const { add, find } = freshService();
    const sheet = (company, metal) =>
      `id,title,body\n1,${company} profit up,${company} said that quarterly profit rose\n2,纽约期${metal}日内大涨,现货${metal}价涨幅扩大\n`;
    await add('monday.csv', sheet('Quillmere', '银'));
    expect(await add(name, sheet('Harrowfen', '金'))).toMatchObject({ added: 2, updated: 0 });
    expect(await find()).toHaveLength(4);
  },
);

test('two sheets of one name with the same template overwrite nothing', async () => {
  const { add } = freshService();
  const sheet = (company) =>
    `序号,标题,正文\n1,回购公告,${company}公告称，拟以集中竞价方式回购公司股份，用于员工持股计划，期限为十二个月。`;
  await add('mon/news.csv', sheet('霁禾银行'));
  expect(await add('tue/news.csv', sheet('澜川电气'))).toMatchObject({ added: 1, updated: 0 });
});

test('a row put into a numbered sheet overwrites none of those that it pushes down', async () => {
  const { add, find } = freshService();
  const sheet = (companies) =>
    `id,title\n${companies.map((name, i) => `${i + 1},${name} says quarterly profit rose`).join('\n')}`;
  await add('a.csv', sheet(['A', 'B', 'C', 'D', 'E', 'F']));
  const before = await find();
  expect(await add('a.csv', sheet(['A', 'B', 'C', 'D', 'New', 'E', 'F']))).toMatchObject({ updated: 0 });
  expect(await find()).toEqual(
    expect.arrayContaining(before.map(({ key, id, title }) => expect.objectContaining({ key, id, title }))),
  );
});

test('an old file changes nothing beside a new one, after a change of zone, or over a review taken back', async () => {
  const { api, add, file, find } = freshService();
  const old = [STORY, { title: 'no id', published: 1769866200, labels: ['deals'] }];
  await add('old.jsonl', old);
  await api.act({ target: { keys: [(await find('Quillmere'))[0].key] }, action: { type: 'reopen' } });
  const files = [file('old.jsonl', old), file('new.jsonl', [{ title: 'new', labels: ['new tag'] }])];
  expect(await api.importFiles({ files, timeZone: 'Asia/Tokyo' })).toMatchObject({
    added: 1,
    updated: 0,
    unchanged: 2,
  });
});

test('different ids or sources are never merged, and repeated rows are', async () => {
  const { add, find } = freshService();
  const rows = [
    STORY,
    { ...STORY, id: '2' },
    { ...STORY, source: 'Wire' },
    { ...STORY, labels: ['Food'] },
    { ...STORY, labels: ['food'] },
  ];
  expect(await add('a.jsonl', rows)).toMatchObject({ added: 3, unchanged: 2 });
  expect(await add('a.jsonl', rows)).toMatchObject({ added: 0, updated: 0 });
  expect(await find('tag:FOOD')).toMatchObject([{ confirmed: ['Food', 'deals'] }]);
});

test('a file corrects its own tags, but not the analyst’s or those that it never uses', async () => {
  const { api, add, find } = freshService();
  await add('a.jsonl', [{ ...STORY, labels: ['deals', 'typo', 'disputed'] }]);
  await api.act({
    target: { keys: [(await find())[0].key] },
    action: { type: 'decide', tag: 'disputed', verdict: 'reject' },
  });
  expect(await add('a.jsonl', [{ ...STORY, labels: ['deals', 'disputed'] }])).toMatchObject({ updated: 1 });
  await add('a.jsonl', [{ ...STORY, labels: undefined }]);
  await add('sectors.jsonl', [{ ...STORY, labels: ['food'] }]);
  expect(await find()).toMatchObject([{ confirmed: ['deals', 'food'], rejected: ['disputed'], reviewed: true }]);
});

test('one unreadable file undoes the whole import', async () => {
  const { api, add, file, path, find } = freshService();
  await add('a.jsonl', [STORY]);
  const before = [await find(), await api.tags({})];
  const files = [
    file('a.jsonl', [{ ...STORY, body: `${STORY.body} More.`, labels: ['other'] }, ...corpus(1200)]),
    path('missing.csv'),
  ];
  await expect(api.importFiles({ files })).rejects.toThrow(/missing.csv cannot be read: there is no such file/);
  expect([await find(), await api.tags({})]).toEqual(before);
});

test('a cancelled import is undone', async () => {
  const { api, add } = freshService();
  const importing = add('big.jsonl', corpus(20_000));
  await expect.poll(async () => (await api.overview({})).articles, { interval: 5, timeout: 60_000 }).toBeGreaterThan(0);
  await api.cancel({ kind: 'import' });
  await expect(importing).rejects.toMatchObject(problem('cancelled'));
  expect(await api.overview({})).toMatchObject({ articles: 0 });
});

test('times with no zone take the import’s, or else the library’s', async () => {
  const { api, add, find } = freshService();
  await api.setTimeZone({ zone: 'Asia/Shanghai' });
  await add('a.csv', 'title,date\nlocal,2026-03-01 07:00');
  await add('b.csv', 'title,date\nlondon,2026-02-28 15:00', { timeZone: 'Europe/London' });
  expect((await find()).map(({ published }) => published)).toEqual([
    '2026-03-01T07:00:00+08:00',
    '2026-02-28T23:00:00+08:00',
  ]);
  expect([await find('after:2026-03-01'), await find('before:2026-03-01')]).toMatchObject([
    [{ title: 'local' }],
    [{ title: 'london' }],
  ]);
  await expect(add('c.csv', 'title\nx', { timeZone: 'Mars' })).rejects.toMatchObject(problem('unknownTimeZone'));
});

test('a file with nothing to read says why', async () => {
  const { add } = freshService();
  await expect(add('a.csv', 'title,body\n')).rejects.toThrow(/holds no articles/);
  await expect(add('a.csv.gz', gzipSync('title\nA headline').subarray(0, 20))).rejects.toThrow(/cut short/);
  await expect(add('a.jsonl', 'not json')).rejects.toThrow(/a.jsonl:1: not a JSON object/);
});

test('a preview shows a table that cannot be imported yet, and what would mend it', async () => {
  const { api, file } = freshService();
  const table = file('a.csv', 'Export\n\nWhat;When\nOil rises;01/02/2026\n');
  expect(await api.previewFile({ file: table })).toMatchObject({
    obstacle: { code: 'noTextColumn' },
    columns: [{ name: 'What', example: 'Oil rises' }, { name: 'When' }],
  });
  const columns = { What: 'title', When: 'published' };
  expect(await api.previewFile({ file: table, columns })).toMatchObject({ obstacle: { code: 'ambiguousDates' } });
  expect(await api.previewFile({ file: table, columns, dateOrder: 'dmy' })).toMatchObject({
    obstacle: null,
    rows: 1,
    articles: [{ title: 'Oil rises' }],
  });
});

test('a folder’s bad files are listed, and a renamed document is the same article', async () => {
  const { api, add, file, path, find } = freshService();
  file('news/a.txt', 'Oil rises\nBrent rose.');
  file('news/2026/b.jsonl', [STORY]);
  for (const name of ['c.pdf', 'd.png', '.hidden.txt']) file(`news/${name}`, 'junk');
  const { added, skipped } = await api.importFiles({ files: [path('news')] });
  expect([added, skipped.map(({ reason }) => reason.code)]).toEqual([2, ['fileUnreadable', 'notSupported']]);
  expect(await add('elsewhere/z.txt', 'Oil rises\nBrent rose.')).toMatchObject({ added: 0, unchanged: 1 });
  expect(await api.importText({ text: 'Gold falls\nIt fell.', source: 'Pasted' })).toMatchObject({ added: 1 });
  expect(await find('gold OR oil')).toMatchObject([{ source: 'Pasted', body: 'It fell.' }, { source: 'news' }]);
});

test('a watched folder takes each file once it has settled, and again when it changes', async () => {
  const { api, file, path, find } = freshService();
  const settled = (name, contents, age) => utimesSync(file(name, contents), new Date(), new Date(Date.now() - age));
  settled('in/a.jsonl', [STORY], 9000);
  settled('in/bad.csv', 'x,y\n1,2', 9000);
  settled('in/still-copying.txt', 'Half', -1000);
  await api.watchFolder({ file: path('in') });
  expect(await api.scanFolders({})).toMatchObject({ added: 1 });
  expect(await api.watchedFolders({})).toMatchObject([{ faults: [{ error: { code: 'noTextColumn' } }] }]);
  rmSync(path('in/still-copying.txt'));
  expect(await api.scanFolders({})).toBeNull();
  settled('in/a.jsonl', [STORY, ...corpus(2)], 5000);
  expect(await api.scanFolders({})).toMatchObject({ added: 2 });
  rmSync(path('in'), { recursive: true });
  await api.scanFolders({});
  expect([await api.watchedFolders({}), (await find()).length]).toMatchObject([
    [{ error: { code: 'fileUnreadable' } }],
    3,
  ]);
});
