import { gzipSync } from 'node:zlib';
import ExcelJS from 'exceljs';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { read } from '../../support/reading';

const column = (name, cells, options) =>
  read('a.csv', `title,${name}\n${cells.map((cell) => `x,"${cell.replaceAll('"', '""')}"`).join('\n')}`, options);

const CLEAN =
  'id,title,body,published,labels\n007,公司发布业绩公告,"净利润增长, 好于预期\n第二行",2026-01-31 09:30,业绩;earnings\n8,Plain <b> text,,,\n';
const EXPECTED = [
  {
    id: '007',
    title: '公司发布业绩公告',
    body: '净利润增长, 好于预期\n第二行',
    published: Date.parse('2026-01-31T01:30Z'),
    confirmed: ['业绩', 'earnings'],
    reviewed: true,
  },
  { id: '8', title: 'Plain <b> text', body: '', published: null, confirmed: [], reviewed: false },
];

test.each([
  ['clean', CLEAN],
  ['gzipped', gzipSync(CLEAN)],
  ['with a byte-order mark and CRLF', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
  ['in GBK', iconv.encode(CLEAN, 'gbk')],
  ['in UTF-16 with tabs', iconv.encode(CLEAN.replaceAll(/,(?! )/g, '\t'), 'utf-16')],
  ['with semicolons', CLEAN.replace('业绩;earnings', '"业绩;earnings"').replaceAll(/,(?! )/g, ';')],
  ['under a title, with empty rows', `Morning "news,,,,\n\n${CLEAN.replace('\n8,', '\n,,,,\n\n8,')}`],
  ['with Chinese and upper-case headers', CLEAN.replace(/.*/, 'ID, 標題 ,正文,发布时间,TAGS')],
])('a CSV file %s', async (_, contents) =>
  expect(await read('a.csv', contents)).toMatchObject({ articles: EXPECTED, skipped: [] }),
);

test('Excel’s Unicode text is a table, and other text a document', async () => {
  expect(await read('a.txt', iconv.encode(CLEAN.replaceAll(/,(?! )/g, '\t'), 'utf-16'))).toMatchObject({
    articles: EXPECTED,
  });
  expect(await read('a.txt', 'Summary\nCheck the story, source, and date.')).toMatchObject({
    articles: [{ title: 'Summary' }],
  });
});

test('a workbook: its title, dates, formulas, rich text and stock codes, on every sheet', async () => {
  const workbook = new ExcelJS.Workbook();
  const sheet = workbook.addWorksheet('一月');
  sheet.addRows([['Morning news'], [], ['编号', '标题', '正文', '发布时间', '标签']]);
  sheet.mergeCells('A1:E1');
  const title = { richText: [{ text: '公司发布' }, { text: '业绩公告', font: { bold: true } }] };
  const body = { formula: 'A1', result: '净利润增长, 好于预期\n第二行' };
  sheet.addRow([7, title, body, new Date('2026-01-31T09:30Z'), '业绩；earnings']).getCell(1).numFmt = '000';
  workbook.addWorksheet('Notes').addRow(['Prepared on Monday']);
  workbook.addWorksheet('二月').addRows([
    ['id', 'title'],
    [8, 'Plain <b> text'],
  ]);
  expect(await read('a.xlsx', Buffer.from(await workbook.xlsx.writeBuffer()))).toMatchObject({
    articles: EXPECTED,
    skipped: [],
  });
});

test.each([
  ['a list', (items) => JSON.stringify(items, null, 2)],
  ['a wrapped list', (items) => JSON.stringify({ status: 'ok', facets: [{ name: 'x' }], data: { items } })],
  ['lines', (items) => items.map((item) => JSON.stringify(item)).join('\n')],
])('JSON as %s', async (_, write) => {
  const { articles } = await read('a.json', write([{ title: 'a', tags: ['x'] }, { Headline: 'b' }]));
  expect(articles).toMatchObject([{ title: 'a', confirmed: ['x'] }, { title: 'b' }]);
});

test('a body is HTML only if it has real tags', async () => {
  const bodies = [
    '<p onclick="x()">One &amp; <b>two</b> <IBM></p><script>x()</script>',
    'P/E <10 and growth >5%, says <IBM> & <a source>',
  ];
  const { articles } = await read(
    'a.jsonl',
    bodies.map((body) => ({ body })),
  );
  expect(articles).toMatchObject([
    { body: 'One & two <IBM>', html: '<p>One &amp; <b>two</b> &lt;IBM&gt;</p>' },
    { body: bodies[1], html: undefined },
  ]);
});

test('the user’s choices outrank every guess', async () => {
  const text = iconv.encode('Überschrift,title,Themen,Tag,gold\nÖl,wrong,a/b;c,01/02/2026,yes\n', 'macintosh');
  const columns = { überschrift: 'title', Themen: 'tags', Tag: 'published' };
  const { articles } = await read('a.csv', text, {
    encoding: 'macintosh',
    columns,
    tagSeparator: '/',
    dateOrder: 'mdy',
    timeZone: 'UTC',
  });
  expect(articles).toMatchObject([
    { title: 'Öl', confirmed: ['a', 'b;c'], published: Date.parse('2026-01-02T00:00Z') },
  ]);
});

test('a gzip bomb is refused', () =>
  expect(read('a.csv.gz', Buffer.concat(Array(450).fill(gzipSync(Buffer.alloc(2 ** 20, '\n')))))).rejects.toThrow(
    /more than 400 MB/,
  ));

test('UTF-8 is recognised when the first non-ASCII character comes late', async () => {
  const text = `title\n${'plain words\n'.repeat(40_000)}公司发布业绩公告，净利润同比增长\n`;
  expect((await read('a.csv', text)).articles.at(-1).title).toBe('公司发布业绩公告，净利润同比增长');
});

test('unrecognised columns are named, and a category is not a tag', async () => {
  for (const result of [
    await read('a.csv', 'title,Category,\nx,Sport,'),
    await read('a.jsonl', [{ title: 'x', Category: 'Sport' }]),
  ]) {
    expect(result).toMatchObject({
      articles: [{ confirmed: [], reviewed: false }],
      layout: { columns: [{ role: 'title' }, { name: 'Category', role: 'ignore' }] },
    });
  }
});

test('an empty article is kept, and a total under the table is not', async () => {
  const { articles, skipped } = await read('a.csv', 'id,title,reviewed\n4,x,1.0\n5,,\nTotal: 2,,\n');
  expect([articles, skipped]).toMatchObject([[{ id: '4', reviewed: true }, { id: '5' }], [{ where: 'a.csv:4' }]]);
  expect((await read('a.jsonl', [{ title: 'x', source: { name: 'Wire' } }])).articles).toMatchObject([
    { source: 'Wire' },
  ]);
});

test('bad rows are listed with their line, and the good ones kept', async () => {
  const { articles, skipped } = await read(
    'a.csv',
    'title,date\n"two\nlines",2026-01-01\nbad,soon\ntoo,2026-01-01,many\nfine,\n',
  );
  expect(articles.map(({ title }) => title)).toEqual(['two\nlines', 'fine']);
  expect(skipped.map(({ where, reason }) => [where, reason.code])).toEqual([
    ['a.csv:4', 'rowBadDate'],
    ['a.csv:5', 'rowTooManyCells'],
  ]);
  const cut = await read(
    'a.csv',
    'id,title,body,tags\n1,Oil,It rose, then fell,\n2,Gold,Up by $1,200 an ounce,\n3,Tin,Flat,,\n',
  );
  expect([cut.articles.map(({ id }) => id), cut.skipped.length]).toEqual([['3'], 2]);
  const ranOn = await read('a.tsv', 'title\tid\n"We will cut\t1\nHe\tsaid "no" today\t2\nFine\t3');
  expect(ranOn).toMatchObject({
    articles: [{ id: '3' }],
    skipped: [{ where: 'a.tsv:2', reason: { code: 'rowRanOn' } }],
  });
  const lines = await read('a.jsonl', '{"id":12345678901234567890,"title":"x"}\n\n{broken\n[1]\n{"title":{}}');
  expect(lines.articles[0].id).toBe('12345678901234567890');
  expect(lines.skipped.map(({ where }) => where)).toEqual(['a.jsonl:3', 'a.jsonl:4', 'a.jsonl:5']);
});

test.each([
  ['a.csv', '', /holds no articles/],
  ['a.csv', 'name,price\nx,1', /no title or body column/],
  ['a.csv', 'title\nfine\n"never closed\nmore', /after line 2/],
  ['a.csv', Buffer.from(Array.from({ length: 999 }, (_, i) => (i * i) % 251)), /not a text file/],
  ['a.xlsx', CLEAN, /not an XLSX or DOCX file/],
  ['a.xml', '<html></html>', /not an RSS, Atom or JSON feed/],
  ['a.exe', CLEAN, /not a supported kind/],
])('%s is refused with its cause (%#)', async (name, contents, message) =>
  expect(read(name, contents)).rejects.toThrow(message),
);

describe('tags', () => {
  const tags = async (...cells) =>
    (await column('tags', cells)).articles.map(({ confirmed, reviewed }) => (reviewed ? confirmed : null));

  test('a blank is not reviewed, and an empty list is', async () =>
    expect(await tags('', 'N/A', '[]')).toEqual([null, null, []]));
  test('commas part tags unless the column uses something stronger', async () => {
    expect(await tags('a, b', '甲、乙')).toEqual([
      ['a', 'b'],
      ['甲', '乙'],
    ]);
    expect(await tags('oil, gas', '甲；乙')).toEqual([['oil, gas'], ['甲', '乙']]);
  });
  test('JSON and Python lists', async () =>
    expect(await tags('["a;b", "c"]', `['x, y', "it's"]`)).toEqual([
      ['a;b', 'c'],
      ['x, y', "it's"],
    ]));
  test('0/1 columns, where a blank is undecided', async () =>
    expect((await read('a.csv', 'title,oil,gas,price\na,1,0,5\nb,0,0,1\nc,0,,1\n')).articles).toMatchObject([
      { confirmed: ['oil'], reviewed: true },
      { confirmed: [], reviewed: true },
      { confirmed: [], rejected: ['oil'], reviewed: false },
    ]));
  test('a reviewed mark outranks the cell', async () =>
    expect(
      (
        await read('a.jsonl', [
          { title: 'a', labels: [], reviewed: false },
          { title: 'b', reviewed: true },
        ])
      ).articles,
    ).toMatchObject([{ reviewed: false }, { reviewed: true }]));
});

describe('dates', () => {
  const dates = async (cells, options) =>
    (await column('date', cells, options)).articles.map(({ published }) =>
      new Date(published).toISOString().slice(0, 16),
    );

  test.each([
    '2026-01-31T21:30:00+08:00',
    '2026-01-31 13:30:00 UTC',
    '2026-01-31 14:30:00+01:00',
    '2026-01-31 14:30:00+01',
    '202601312130',
    '2026/1/31 21:30',
    '2026年1月31日 下午9:30',
    '31.01.2026 21:30',
    '1/31/26 9:30 PM',
    '31-Jan-26 21:30',
    'January 31st, 2026 at 9:30pm',
    'Sat, 31 Jan 2026 08:30:00 EST',
    'Sáb, 31 Jan 2026 10:30:00 -0300',
    '31 de enero de 2026 21:30',
    'Sat, 31 Jan 2026 21:30:00 CST',
    '31 Jan 2026 14:30 CET',
    'Sat, 01/31/2026 - 21:30',
    'Jan 31, 2026 8:30 AM ET',
    'Sat Jan 31 13:30:00 +0000 2026',
    'Sat Jan 31 2026 21:30:00 GMT+0800 (China Standard Time)',
    '1769866200',
    '1769866200000',
    '46053.895833333',
  ])('%s', async (cell) => expect(await dates([cell])).toEqual(['2026-01-31T13:30']));

  test('day and month are settled by the whole column, or asked for', async () => {
    expect((await dates(['01/02/2026 12:00', '13/02/2026 12:00']))[0]).toBe('2026-02-01T04:00');
    await expect(dates(['26/01/15', '26/02/03'])).rejects.toThrow(/could be/);
    expect(await dates(['26/01/15 12:00'], { dateOrder: 'ymd' })).toEqual(['2026-01-15T04:00']);
    await expect(dates(['01/02/2026'])).rejects.toThrow(/a.csv:2: the date “01\/02\/2026” could be/);
    expect(await dates(['01/02/2026 12:00'], { dateOrder: 'mdy' })).toEqual(['2026-01-02T04:00']);
  });
});
