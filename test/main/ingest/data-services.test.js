import fc from 'fast-check';
import { DateTime } from 'luxon';
import { describe, expect, test } from 'vitest';
import { parseDate } from '../../../src/main/ingest/dates';
import { read } from '../../support/reading';

const UTC = { timeZone: 'UTC' };
const ARTICLES = [
  ['Quillmere to buy Harrowfen', 'The offer is in cash, and should close in May.', '2026-03-02 14:30:00', 'Wire'],
  ['霁禾银行发布年度报告', '净利润同比增长8%，不良率继续下降，息差企稳。', '2026-03-04 08:15:00', '东岭财经'],
].map(([title, body, date, source], i) => ({ title, body, date, source, url: `https://example.com/${i}` }));
const EXPECTED = ARTICLES.map(({ date, ...rest }) => ({ ...rest, published: Date.parse(`${date}Z`) }));
const TEXTS = ARTICLES.map(({ title, body }) => ({ title, body }));

const csv = (rows) => rows.map((row) => row.map((cell) => `"${cell}"`).join()).join('\n');
const roles = async (...rows) => (await read('a.csv', csv(rows), UTC)).layout.columns.map(({ role }) => role).join(' ');

describe('columns', () => {
  test('are found under any service’s names, in any order, among others', async () => {
    const names = {
      title: ['Headlines', 'news_title', 'ArticleTitle', 'headline_text', 'webTitle', '公告标题', '報告名稱', 'Titel'],
      body: ['NewsContent', 'article_body', 'BODY_TEXT', 'abstract', 'snippet', '公告内容', '新闻正文', 'rich_text'],
      date: ['DeclareDate', 'time_published', 'seendate', 'versionCreated', 'showTime', 'ann_date', '披露时间', 'when'],
      source: ['NewsSource', 'publisher', 'sourceCode', 'mediaName', 'src', '文章来源', '发布媒体'],
      url: ['article_url', 'canonicalUrl', 'href', '原文链接', '报告PDF链接', 'where'],
    };
    const others = Object.entries({
      sourcecountry: 'China',
      banner_image: 'https://example.com/a.png',
      url_mobile: '',
      title_length: '26',
      content_type: 'STORY',
      crawl_time: '2026-09-09 09:00:00',
      updated_at: '2026-09-09 09:00:00',
      user_id: '7',
      公告类型: '重大事项',
      截止日期: '2025-12-31',
    });
    const layouts = fc.tuple(
      fc.record(Object.fromEntries(Object.entries(names).map(([field, own]) => [field, fc.constantFrom(...own)]))),
      fc.shuffledSubarray(Object.keys(names), { minLength: 5 }),
      fc.shuffledSubarray(others),
    );
    await fc.assert(
      fc.asyncProperty(layouts, async ([chosen, order, extra]) => {
        const header = [...extra.map(([name]) => name), ...order.map((field) => chosen[field])];
        const rows = ARTICLES.map((article) => [
          ...extra.map(([, cell]) => cell),
          ...order.map((field) => article[field]),
        ]);
        expect((await read('a.csv', csv([header, ...rows]), UTC)).articles).toMatchObject(EXPECTED);
      }),
      { seed: 1, numRuns: 120 },
    );
  });

  test('with names that say nothing are told by their values', async () => {
    const rows = ARTICLES.map(({ title, body, date, url }) => [body, date, title, url, 'x']);
    expect(await roles(['a', 'b', 'c', 'd', 'e'], ...rows)).toBe('body published title url ignore');
    // With no header, the first article would be lost.
    await expect(roles(...rows, ...rows.toReversed().map((row) => [...row].with(4, 'y')))).rejects.toThrow(
      /no title or body/,
    );
    await expect(read('a.json', '{"Information": "You have made too many requests today."}')).rejects.toThrow(
      /no title/,
    );
  });

  test('whose values belie their names are left out', async () =>
    expect(await roles(['title', 'story_date', 'news_link', 'news_source'], ['x', 'soon', 'none given', '17'])).toBe(
      'title ignore ignore ignore',
    ));

  test('a summary stands in for a missing body', async () => {
    const rows = [
      { title: 'a', content: null, description: '', summary: 'Short' },
      { title: 'b', content: 'Whole', summary: 'Short' },
    ];
    expect((await read('a.jsonl', rows)).articles).toMatchObject([{ body: 'Short' }, { body: 'Whole' }]);
    expect((await read('a.csv', 'title,content,摘要\na,NaN,Short')).articles).toMatchObject([{ body: 'Short' }]);
  });

  test('CSMAR’s rows of descriptions and units are no articles', async () => {
    const rows = [
      ['NewsID', 'DeclareDate', 'FullDeclareDate', 'Title'],
      ['新闻ID', '公布日期', '公布时间', '新闻标题'],
      Array(4).fill('没有单位'),
      ['9', '2026-03-02', '2026-03-02 14:30:00', '霁禾银行发布年报'],
    ];
    expect(await read('a.csv', csv(rows), UTC)).toMatchObject({
      articles: [{ id: '9', published: EXPECTED[0].published }],
      skipped: [],
    });
  });

  test('Eikon’s text is the title where the story is beside it', async () =>
    expect(await roles(['text', 'story'], ['QUILLMERE BIDS', ARTICLES[0].body])).toBe('title body'));
});

describe('JSON', () => {
  const byRow = (list) => Object.fromEntries(list.entries());
  const keys = ['title', 'body'];
  const cells = TEXTS.map(Object.values);
  test.each(
    Object.entries({
      'pandas’ columns': Object.fromEntries(keys.map((key) => [key, byRow(TEXTS.map((text) => text[key]))])),
      'pandas’ index': byRow(TEXTS),
      'pandas’ split': { columns: keys, index: [0, 1], data: cells },
      'a list for each column': {
        id: [1, 2],
        ...Object.fromEntries(keys.map((key) => [key, TEXTS.map((text) => text[key])])),
      },
      Tushare: { code: 0, data: { fields: keys, items: cells } },
      'a list for each ticker': { QLM: [TEXTS[0]], JHB: [TEXTS[1]], quotes: [{ symbol: 'QLM' }] },
      'pages of answers': TEXTS.map((text) => ({ items: '1', feed: [text] })),
      Elasticsearch: { hits: { hits: TEXTS.map((text, _id) => ({ _id, _source: text })) } },
      WordPress: TEXTS.map(({ title, body }) => ({ title: { rendered: title }, content: { rendered: body } })),
    }),
  )('as %s', async (_, value) => expect((await read('a.json', JSON.stringify(value))).articles).toMatchObject(TEXTS));

  test('nested fields, and not those of a picture or the publisher', async () => {
    const items = ARTICLES.map(({ title, body, date, source, url }, id) => ({
      id,
      content: {
        thumbnail: { originalUrl: 'https://example.com/p', caption: 'A picture of the head office' },
        provider: { displayName: source, url: 'https://example.com/' },
        displayTime: '2026-09-09T00:00:00Z',
        title,
        description: '',
        summary: body,
        pubDate: date,
        canonicalUrl: { url, site: 'finance' },
      },
    }));
    expect((await read('a.json', JSON.stringify(items), UTC)).articles).toMatchObject(EXPECTED);
  });

  test.each([
    ['[\n {\n  "title": "a",\n }\n]', 4],
    ['[\n {\n  "title": "a",\n  "body": None\n }\n]', 4],
    ['[\n {\n  "title":', 3],
  ])('that is broken is refused with the line (%#)', (text, line) =>
    expect(read('a.json', text)).rejects.toThrow(`near line ${line}.`),
  );

  test('inside a table’s cells, as pandas prints it', async () => {
    const cell = String.raw`{'title': ""It's up"", 'summary': 'A\xa0b\n\'c\'', 'isHosted': True, 'provider': {'displayName': 'Wire'}, 'url': None}`;
    expect((await read('a.csv', `id,content\n7,"${cell}"`)).articles).toMatchObject([
      { id: '7', title: "It's up", body: "A\u00A0b\n'c'", source: 'Wire', url: null },
    ]);
  });

  test('that is a service’s error is no article', () =>
    expect(read('a.json', '{"status": "error", "message": "Your key is not valid any more."}')).rejects.toThrow(
      /no title/,
    ));

  test('with the NaN that Python writes', async () =>
    expect((await read('a.json', '[{"title": "a: NaN, b", "url": NaN}]')).articles).toMatchObject([
      { title: 'a: NaN, b', url: null },
    ]));
});

describe('dates', () => {
  const dates = async (header, ...rows) => {
    const { articles, skipped } = await read(
      'a.csv',
      csv([['title', ...header], ...rows.map((row) => ['x', ...row])]),
      UTC,
    );
    expect(skipped).toEqual([]);
    return articles.map(({ published }) => published && new Date(published).toISOString().slice(0, 16));
  };

  test.each([
    ['发布时间', '发布日期', '09:30:00', '2026-03-02'],
    ['date', 'time', '2026-03-02 00:00:00', '9:30 AM'],
    ['pub_date', 'pub_time', '20260302', '93000'],
    ['Date', 'Time', '46083', '0.395833333'],
    ['日期', '时间', '2026年3月2日', '2026年3月2日 09:30'],
    ['day', 'at', 'Mar 2, 2026', '04:30 ET'],
  ])('a day is joined to its time: %s and %s', async (first, second, ...cells) =>
    expect(await dates([first, second], cells)).toEqual(['2026-03-02T09:30']),
  );

  test('a relative one costs the date and not the article', async () => {
    const cells = [
      '14 HOURS AGO',
      'an hour ago',
      '5m',
      'Yesterday at 9:30 PM',
      '3分钟前',
      '半小时前',
      '昨天 10:05',
      '刚刚',
    ];
    const all = [...cells, '03-02 19:57', '3月2日 19:57', 'Mar 2', '07:51PM'];
    expect(await dates(['date'], ...all.map((cell) => [cell]))).toEqual(all.map(() => null));
  });

  test('one that could be day first or month first is refused, under any name and with the clock first', async () => {
    await expect(dates(['DeclareDate'], ['01/02/2026'])).rejects.toThrow(/could be day first/);
    await expect(dates(['Time'], ['9:30 AM 01/02/2026'])).rejects.toThrow(/could be day first/);
  });

  test('any moment, in any of these forms, is read back', () => {
    const days = [
      'yyyy-MM-dd',
      'yyyy/M/d',
      'yyyyMMdd',
      'd MMMM yyyy',
      'ccc, d MMM yyyy',
      'cccc, MMMM d, yyyy',
      'MMM-dd-yy',
      'dd.MM.yyyy',
      'yyyy年M月d日',
    ];
    const clocks = ['HH:mm', 'H:m:s', 'h:mm a', 'hh:mma', "h:mm  a 'UTC'", "HH:mm:ss 'GMT'"];
    const joins = ['D C', 'D, C', 'D — C', 'D | C', 'D at C', 'C D', 'C, D', 'Published: D C'];
    const forms = fc.tuple(...[days, clocks, joins].map((list) => fc.constantFrom(...list)));
    fc.assert(
      fc.property(fc.integer({ min: 16e6, max: 34e6 }), forms, (minutes, [day, clock, join]) => {
        const time = DateTime.fromMillis(minutes * 60_000, { zone: 'utc', locale: 'en-US' });
        const text = join.replaceAll(/\b[DC]\b/g, (part) => time.toFormat(part === 'D' ? day : clock));
        expect(parseDate(text, 'utc', 'dmy')?.toMillis(), text).toBe(time.toMillis());
      }),
      { seed: 1, numRuns: 1500 },
    );
  });

  test.each([
    'Mon, 02 Mar 2026 13:0:0 Z',
    'March 2, 2026 8 a.m. ET',
    '2026年3月2日 星期一 晚上9点',
    '2026-03-02 21:00 Asia/Shanghai',
    '2026-03-02 21:00 GMT+8',
    '20260302T130000Z',
    '1772456400000000000',
    '1772456400.0',
  ])('%s', (text) => expect(parseDate(text, 'Asia/Shanghai', 'dmy')?.toUTC().toISO()).toBe('2026-03-02T13:00:00.000Z'));
});
