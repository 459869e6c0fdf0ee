import * as XLSX from '@e965/xlsx';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { read } from '../../support/reading';

const ROWS = [
  ['编号', '标题', '发布时间'],
  ['007', '霁禾银行发布年报 & <公告>', '2026-03-02 19:57'],
];
const EXPECTED = {
  articles: [{ id: '007', title: ROWS[1][1], published: Date.parse('2026-03-02T11:57Z') }],
  skipped: [],
};
const escaped = (text) => text.replace('&', '&amp;').replace('<', '&lt;');

function workbook(bookType, { date1904 = false } = {}) {
  const dated = { t: 'n', v: 46083.83125 - (date1904 ? 1462 : 0), z: 'yyyy-mm-dd hh:mm' };
  const book = XLSX.utils.book_new(XLSX.utils.aoa_to_sheet([ROWS[0], [{ t: 'n', v: 7, z: '000' }, ROWS[1][1], dated]]));
  book.Workbook = { WBProps: { date1904 } };
  return XLSX.write(book, { type: 'buffer', bookType });
}

/** A workbook whose one sheet has this XML. */
function withSheet(xml) {
  const parts = XLSX.CFB.read(workbook('xlsx'), { type: 'buffer' });
  XLSX.CFB.utils.cfb_add(parts, '/xl/worksheets/sheet1.xml', Buffer.from(xml));
  return XLSX.CFB.write(parts, { fileType: 'zip', type: 'buffer' });
}

const sheetXml = (rows, after = '') =>
  `<x:worksheet xmlns:x="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><x:dimension ref="A1:XFD1048576"/><x:sheetData>${rows
    .map(
      (row) =>
        `<x:row>${row.map((cell) => (cell ? `<x:c t="inlineStr"><x:is><x:t>${cell}</x:t></x:is></x:c>` : '<x:c/>')).join('')}</x:row>`,
    )
    .join('')}</x:sheetData>${after}</x:worksheet>`;

const html = `<meta charset=gbk><table><tr><td>Home<td>Help</table><TABLE><tr><th colspan=3>新闻列表${ROWS.map(
  (row) => `<TR>${row.map((cell) => `<TD x:str>\n <b>${escaped(cell)}</b>&nbsp;`).join('')}`,
).join('')}</TABLE>`;

test.each([
  ['Excel 97', 'a.xls', workbook('biff8')],
  ['Excel 2003’s XML', 'a.xls', workbook('xlml')],
  ['a binary workbook', 'a.xlsb', workbook('xlsb')],
  ['the Mac’s dates', 'a.xlsx', workbook('xlsx', { date1904: true })],
  ['a new workbook under the old name', 'a.xls', workbook('xlsx')],
  ['an old workbook under the new name', 'a.xlsx', workbook('biff8')],
  ['prefixed XML with no cell references', 'a.xlsx', withSheet(sheetXml(ROWS.map((row) => row.map(escaped))))],
  ['a page’s table in GBK', 'a.xls', iconv.encode(html, 'gbk')],
  ['text with tabs in GBK', 'a.xls', iconv.encode(ROWS.map((row) => row.join('\t')).join('\r\n'), 'gbk')],
])('%s', async (_, name, contents) => expect(await read(name, contents)).toMatchObject(EXPECTED));

test('cells with no references keep their places past an empty one, and characters may be written by number', async () => {
  const rows = [
    ['id', 'body', 'title'],
    ['', '', '&#38657;&#x1F600; &#38;lt;'],
  ];
  expect((await read('a.xlsx', withSheet(sheetXml(rows)))).articles).toMatchObject([{ title: '霁😀 &lt;', body: '' }]);
});

test('a tall cell counts in each of its rows', async () => {
  const rows = [
    ['source', 'title'],
    ['Wire', 'a'],
    ['', 'b'],
  ];
  const merged = withSheet(sheetXml(rows, '<x:mergeCells><x:mergeCell ref="A2:A1048576"/></x:mergeCells>'));
  const page = '<table><tr><td>source<td>title<tr><td rowspan=999999>Wire<td>a<tr><td>b</table>';
  for (const contents of [merged, page])
    expect((await read('a.xls', contents)).articles).toMatchObject([
      { source: 'Wire' },
      { source: 'Wire', title: 'b' },
    ]);
});

async function cpuSeconds(work) {
  const before = process.cpuUsage();
  await work();
  return process.cpuUsage(before).user / 1e6;
}

test('ranges over the whole sheet cost nothing', async () => {
  const ranges = `<x:autoFilter ref="A1:XFD1048576"/><x:mergeCells><x:mergeCell ref="D1:XFD1048576"/></x:mergeCells>
    <x:hyperlinks><x:hyperlink ref="A1:XFD1048576" location="A1"/></x:hyperlinks>`;
  const contents = withSheet(
    sheetXml(
      ROWS.map((row) => row.map(escaped)),
      ranges,
    ),
  );
  expect(await cpuSeconds(async () => expect(await read('a.xlsx', contents)).toMatchObject(EXPECTED))).toBeLessThan(1);
});

test('16,000 columns cost what they hold, and more than Excel takes are refused', async () => {
  const wide = (columns, rows) =>
    Array.from({ length: rows + 1 }, (_, row) =>
      [
        row ? `Story ${row}` : 'title',
        ...Array.from({ length: columns }, (_cell, i) => (row ? Number(i === row) : `topic_${i}`)),
      ].join(),
    ).join('\n');
  const seconds = await cpuSeconds(async () =>
    expect((await read('a.csv', wide(16_000, 20))).articles.at(-1)).toMatchObject({ confirmed: ['topic_20'] }),
  );
  expect(seconds).toBeLessThan(6);
  await expect(read('a.csv', wide(20_000, 2))).rejects.toThrow(/more than 16,?384 columns/);
});

test('a damaged workbook is refused with its cause', async () => {
  for (const bookType of ['biff8', 'xlsx'])
    await expect(read('a.xls', workbook(bookType).subarray(0, 900))).rejects.toThrow(/Save it again from Excel/);
});
