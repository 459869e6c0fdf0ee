import * as XLSX from '@e965/xlsx';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { read } from '../../support/reading';

const UTC = { timeZone: 'UTC' };
const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;
const articlesIn = async (...file) => (await read(...file)).articles;

describe('dates', () => {
  test('a day joins a time that is written as a number, under any names and in any order', async () => {
    const seconds = fc.array(fc.integer({ min: 0, max: 86_399 }), { maxLength: 4 });
    const names = fc.constantFrom(
      ['发布日期', '发布时间'],
      ['date', 'time'],
      ['ann_date', 'timestamp'],
      ['d', 'pub_time'],
    );
    await fc.assert(
      fc.asyncProperty(seconds, names, fc.constantFrom('', '.0'), fc.boolean(), async (some, header, end, flip) => {
        const times = [34_205, ...some].map((second) => Date.UTC(2026, 2, 2, 0, 0, second));
        const numberOf = (time) => Number(new Date(time).toJSON().slice(11, 19).replaceAll(':', ''));
        const rows = [header, ...times.map((time) => ['2026-03-02', numberOf(time) + end])];
        const csv = rows.map((row, i) => [i ? 'x' : 'title', ...(flip ? row.toReversed() : row)].join()).join('\n');
        expect((await articlesIn('a.csv', csv, UTC)).map(({ published }) => published)).toEqual(times);
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  test('a placeholder costs only the date, and a garbled date is still listed', async () => {
    const dates = ['2026-03-02', 'TBD', '待定', 'unknown', '0000-00-00', '2026-13-45'];
    const { articles, skipped } = await read(
      'a.csv',
      `title,date\n${dates.map((date) => `x,${date}`).join('\n')}`,
      UTC,
    );
    expect(articles.map(({ published }) => published)).toEqual([Date.UTC(2026, 2, 2), null, null, null, null]);
    expect(skipped).toMatchObject([{ reason: { code: 'rowBadDate' } }]);
  });

  test('a message with no date takes that of its separator', async () => {
    const mailbox = [
      'From desk Thu Mar  5 08:00:00 2026\nSubject: a',
      'From - Thu Mar  5 08:00:00 2026\nSubject: b',
      'From 1@x Thu Mar 05 08:00:00 -0200 2026\nSubject: c',
      'From desk Thu Mar  5 08:00:00 2026\nDate: 5 Mar 2026 03:00 +0000\nSubject: d',
    ].join('\n\nText\n\n');
    const times = (await articlesIn('a.mbox', `${mailbox}\n\nText`)).map(({ published }) => published);
    expect(times).toEqual([8, 0, 10, 3].map((hour) => Date.UTC(2026, 2, 5, hour)));
  });

  test('structured data needs no context, and an article’s date comes before its page’s', async () => {
    const things = [
      { '@type': 'WebPage', datePublished: '2020-01-01T00:00:00Z' },
      { '@type': ['NewsArticle'], datePublished: '2026-03-02T14:30:00Z' },
    ];
    for (const data of [things, { '@graph': things }, things[1]]) {
      const page = `<html><head><script type="application/ld+json">${JSON.stringify(data)}</script></head><body><h1>Tin</h1><p>It rose.</p></body></html>`;
      expect(await articlesIn('a.html', page)).toMatchObject([{ published: Date.parse('2026-03-02T14:30Z') }]);
    }
  });
});

describe('text', () => {
  test.each([
    ['Actor1Geo_FullName', 'Republic of the Northern Isles', 'Free City of East Harrowfen'],
    ['c7', 'Eastmoor, Vale of Tarn, Northern Isles', 'Harrowfen, Lower Oskerby, Northern Isles'],
    ['名称', '霁禾银行股份有限公司', '澜屿电气股份有限公司'],
  ])('a table of names under %s is refused', async (name, ...cells) => {
    const csv = `n,${name}\n${cells.map((cell, i) => `${i},${quoted(cell)}`).join('\n')}`;
    await expect(read('a.csv', csv)).rejects.toThrow(/no title or body/);
  });

  test('a notice keeps its title, and its company goes in the body', async () => {
    const csv =
      '证券代码,证券简称,公告标题\n000901,霁禾银行,年度报告\n000902,澜屿电气,年度报告\n000903,栖岚食品,栖岚食品年度报告';
    const articles = await articlesIn('a.csv', csv);
    expect(articles).toMatchObject([
      { title: '年度报告', body: '霁禾银行 (000901)' },
      { title: '年度报告', body: '澜屿电气 (000902)' },
      { body: '' },
    ]);
    expect(articles[0].id).not.toBe(articles[1].id);
    expect(await articlesIn('a.csv', 'company,title,body\nPell,Results,They rose.')).toMatchObject([
      { body: 'They rose.' },
    ]);
  });

  test.each(['问题,回答内容', '提问内容,回复', 'question,answer'])('%s are a title and a body', async (names) =>
    expect(
      await articlesIn('a.csv', `公司简称,${names}\n澜屿电气,订单如何？,订单充足。\n霁禾银行,何时分红？,`),
    ).toMatchObject([
      { title: '订单如何？', body: '澜屿电气\n\n订单充足。' },
      { title: '何时分红？', body: '霁禾银行' },
    ]),
  );

  test('the link behind a title is kept, and a terminal’s signature is no row', async () => {
    const url = 'https://example.com/1?a=1&b=2';
    const page = `<table><tr><th>序号<th>标题<tr><td>1<td><a href="${url}">甲</a><tr><td>2<td><a href="javascript:go()">乙</a><tr><td>数据来源：某终端</table>`;
    const sheet = XLSX.utils.aoa_to_sheet([['序号', '标题'], [1, '甲'], [2, '乙'], [], ['', '资料来源：某终端']]);
    sheet.B2.l = { Target: url };
    const book = XLSX.write(XLSX.utils.book_new(sheet), { type: 'buffer', bookType: 'xlsx' });
    for (const file of [
      ['a.xls', page],
      ['a.xlsx', book],
    ])
      expect(await read(...file)).toMatchObject({ articles: [{ url }, { url: null }], skipped: [] });
  });
});

describe('annotators', () => {
  const answers = (...given) =>
    given.map(([_annotator_id, answer]) => ({
      text: 'Pell bids',
      label: 'Deal',
      _input_hash: 1,
      _annotator_id,
      answer,
    }));

  test('the rows of one task are one article, whichever has its details', async () => {
    const [first, second] = answers(['a', 'accept'], ['b', 'accept']);
    const meta = { source: 'Wire', url: 'https://example.com/1' };
    const articles = await articlesIn('a.jsonl', [first, { ...second, meta }]);
    expect(articles).toMatchObject([meta, { ...meta, id: articles[0].id }]);
  });

  test('most of them decide, each by their last answer, and a tie is listed', async () => {
    const most = await read('a.jsonl', answers(['a', 'accept'], ['b', 'reject'], ['b', 'accept'], ['c', 'reject']));
    expect(most).toMatchObject({ articles: Array(4).fill({ confirmed: ['Deal'], rejected: [] }), skipped: [] });
    const tied = {
      articles: Array(2).fill({ confirmed: [], rejected: [] }),
      skipped: [{ reason: { code: 'annotatorsDisagree' } }],
    };
    expect(await read('a.jsonl', answers(['a', 'accept'], ['b', 'reject']))).toMatchObject(tied);
    expect(
      await read('a.csv', 'id,annotation_id,annotator,text,Deal\n1,1,1,Pell bids,Yes\n1,2,2,Pell bids,No'),
    ).toMatchObject(tied);
    const annotations = ['Yes', 'No', 'Yes'].map((one) => ({
      result: [{ from_name: 'Deal', value: { choices: [one] } }],
    }));
    expect(await articlesIn('a.json', JSON.stringify([{ data: { text: 'Pell bids' }, annotations }]))).toMatchObject([
      { confirmed: ['Deal'] },
    ]);
  });

  test('choices are read through stray characters, and listed if they break off', async () => {
    const whole = '{"choices": ["A, B", "C"]}';
    const cells = [
      `'${whole}'`,
      `"${whole}";`,
      `\u200B${whole} x`,
      whole.replaceAll('"', "'"),
      whole.replaceAll('"', '""'),
      whole.slice(0, -4),
    ];
    expect(await read('a.csv', `text,label\n${cells.map((cell) => `x,${quoted(cell)}`).join('\n')}`)).toMatchObject({
      articles: Array(5).fill({ confirmed: ['A, B', 'C'] }),
      skipped: [{ reason: { code: 'rowBadField' } }],
    });
  });
});
