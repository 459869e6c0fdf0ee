import { cpSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { byMeaning } from '../../../src/shared/query/compose';
import { freshService, problem, workspace } from '../../support/workspace';

/** Each article is a headline, or a headline and a body, under its id. */
async function libraryOf(texts, options) {
  const service = freshService(undefined, options);
  await service.add(
    'news.jsonl',
    Object.entries(texts).map(([id, text]) => {
      const [title, body, published] = [text].flat();
      return { id, title, body, published };
    }),
  );
  const ordered = async (query, sort) =>
    (await service.api.articles({ keys: await service.api.search({ query, sort }) })).map(({ id }) => id).join('');
  async function expectFound(expected) {
    const found = {};
    for (const query of Object.keys(expected)) found[query] = (await ordered(query)).split('').sort().join('');
    expect(found).toEqual(expected);
  }
  return { ...service, ordered, expectFound };
}

test('unquoted words match their forms and spellings, and quoted ones only themselves', async () => {
  const { expectFound } = await libraryOf({
    a: 'A tariff on aluminium',
    b: 'U.S. tariffs hit aluminum refineries',
    c: 'US labour costs rose',
    d: 'Police told us the news',
    e: 'New labor policies are rising',
    f: "It's a tokenisation of ETFs, says Quill S.A.",
    g: "It's a shutdown at United",
  });
  // prettier-ignore
  await expectFound({
    tariff: 'ab', tariffs: 'ab', '"tariff"': 'a', aluminium: 'ab', '"aluminum"': 'b', refinery: 'b', labor: 'ce',
    US: 'bc', 'U.S.': 'bc', '"U.S."': 'b', us: 'bcd', SA: 'f', rise: 'ce', rose: 'ce', policy: 'e', news: 'd', new: 'e',
    tokenization: 'f', ETF: 'f', 'shut-down': 'g', unit: '', 'refin*': 'b', '"refin*"': '', 'tok*': 'f',
  });
});

test('NOT, AND, NEAR and fields', async () => {
  const { expectFound } = await libraryOf({
    a: ['OPEC cuts output', 'Saudi officials agreed.'],
    b: ['Oil rises', 'OPEC met on Monday, and after many hours of long and hard talks its members agreed on cuts.'],
    c: ['伊朗油价', '美国宣布新的制裁'],
  });
  // prettier-ignore
  await expectFound({
    'opec NOT saudi': 'b', 'opec AND saudi': 'a', 'NOT (opec OR oil)': 'c', 'title:opec': 'a', 'body:opec': 'b',
    '-title:opec': 'bc', 'title:(oil OR cut)': 'ab', 'title:"opec cuts"': 'a', 'title:伊朗制裁': '', 'cut NEAR opec': 'a',
    'opec NEAR/20 cut': 'ab', '(oil OR opec) NEAR/0 rise': 'b', '美国 NEAR/4 制裁': 'c', '美国 NEAR/3 制裁': '',
  });
});

test('signs count, and hidden characters do not', async () => {
  const { expectFound } = await libraryOf({
    a: 'Rated AA+, up 98%',
    b: 'Rated AA-, with 98 shops',
    c: 'An AA-rated bond yields 1.98% at $5',
    d: '评级ＡＡ＋，增长９８％，5 of 3,5',
    e: 'Tar\u00adiffs on 稀\u200b土 and cop\u200bper\u200bwire at 3.5',
  });
  // prettier-ignore
  await expectFound({
    '"AA+"': 'ad', 'AA+': 'ad', '"AA-"': 'b', '"AA"': 'abcd', '"98%"': 'ad', '"1.98%"': 'c', '"$5"': 'c', '3.5': 'e',
    '-"AA+" rated': 'bc', tariff: 'e', '"tariffs"': 'e', 稀土: 'e', wire: 'e', 'tar\u00adiff': 'e',
  });
});

test('unspaced Chinese finds its words apart, and the exact run first by relevance', async () => {
  const { expectFound, ordered } = await libraryOf({
    a: ['市场综述', `${'今日市场交投清淡，'.repeat(30)}伊朗制裁仍受关注`, '2026-01-01'],
    b: ['伊朗回应制裁', '伊朗称制裁无效，制裁伊朗不得人心', '2026-01-02'],
    c: ['央行宣布全面降准', 'AI 算力带动芯片需求，A股多家公司回购', '2026-01-03'],
    d: ['经济数据与新的制裁', '', '2026-01-04'],
  });
  // prettier-ignore
  await expectFound({
    伊朗制裁: 'ab', '"伊朗制裁"': 'a', 央行降准: 'c', AI芯片: 'c', A股回购: 'c', 经济制裁: 'd', 伊朗的制裁: 'ab', '伊朗，制裁': 'ab', '，': 'abc',
  });
  expect([await ordered('伊朗制裁'), await ordered('伊朗制裁', 'relevance')]).toEqual(['ba', 'ab']);
  expect(await ordered('制裁', 'relevance')).toBe('bda');
});

test('times, spans and today', async () => {
  const hoursAgo = (hours) => new Date(Date.now() - hours * 3_600_000).toISOString();
  const { expectFound } = await libraryOf({
    a: ['one', '', '2020-08-18T09:29:00'],
    b: ['two', '', '2020-08-18T09:30:00'],
    c: ['three', '', hoursAgo(15 * 24)],
    d: ['four', '', hoursAgo(50)],
    e: ['five', '', hoursAgo(0)],
  });
  // prettier-ignore
  await expectFound({
    'after:2020-08-18T09:30': 'bcde', 'before:2020-08-18T09:30': 'a', 'after:14d': 'de', 'after:3w': 'cde', 'after:49h': 'e',
    'before:1y': 'ab', 'after:yesterday': 'e', 'before:today after:1m': 'cd', 'arrived:1h': 'abcde', '-arrived:1h': '',
  });
});

test('a company’s other names and the analyst’s notes are searched, unless the words are quoted or a rule’s', async () => {
  const { api, act, expectFound } = await libraryOf({ a: '宁德时代宣布回购', b: 'CATL opens a plant', c: 'Weather' });
  await api.saveCompany({
    name: '宁德时代',
    aliases: ['CATL', 'Contemporary Amperex', '宁王'],
    tickers: ['300750.SZ'],
  });
  await act(3, { type: 'note', text: 'Ask about tariffs，关注锂价' });
  await api.saveRule({ tag: 'Trade', query: 'tariff' });
  // prettier-ignore
  await expectFound({
    CATL: 'ab', catl: 'ab', '"CATL"': 'b', 300750: 'ab', 'contemporary amperex': 'ab', 宁王回购: 'a', 'title:CATL': 'ab',
    '-CATL': 'c', tariff: 'c', 锂价: 'c', 'weather tariff': 'c', 'note:weather': '', 'note:ask': 'c', 'tag:Trade': '',
  });
  await api.undo({});
  await api.undo({});
  await expectFound({ tariff: '' });
  expect(await api.explainQuery({ query: 'catl tag:none' })).toMatchObject({
    reading: { parts: [{ parts: [{ value: 'catl' }, { type: 'company', value: '宁德时代' }] }, { type: 'tag' }] },
    unknown: ['tag:none'],
  });
});

test.each(['(', '()', '""', 'title:()', '-()', ' '])('the rule %j is refused', async (query) => {
  await expect(freshService().api.saveRule({ tag: 'All', query })).rejects.toMatchObject({
    detail: { code: query.trim() ? problem('emptyRule').detail.code : expect.any(String) },
  });
});

test('an upgrade keeps what rules match, and finds words that hidden characters hid', async () => {
  const folder = workspace().path('old');
  cpSync(join(import.meta.dirname, '../../fixtures/format-4'), folder, { recursive: true });
  const db = new Database(join(folder, 'library.sqlite'));
  const rules = {
    'tariff OR -(伊朗制裁 tag:a)': '"tariff" OR -("伊朗制裁" tag:a)',
    '要约 -集团': '要约 -"集团"',
    'opec NOT refin* "rate cut"': '"opec" "NOT" "refin*" "rate cut"',
    'title:oil -after:14d after:2026-03 is:read': '"title:oil" -"after:14d" after:2026-03 is:read',
  };
  db.exec("DELETE FROM rules; UPDATE articles SET title = 'zir\u00adconium' WHERE id = 1");
  for (const query of Object.keys(rules)) db.prepare('INSERT INTO rules SELECT NULL, min(id), ? FROM tags').run(query);
  db.close();
  const { api } = freshService(undefined, { folder });
  expect((await api.rules({})).map(({ query }) => query)).toEqual(Object.values(rules));
  expect(await api.search({ query: 'zirconium' })).toEqual([1]);
});

test('search by meaning crosses languages and keeps to the filters, and a story finds others like it', async () => {
  const { ordered } = await libraryOf({
    a: ['日本北海道发生6.1级地震', '震源深度20千米', '2026-01-01'],
    b: ['Strong earthquake shakes Chile', 'The quake had a magnitude of 7.', '2026-01-02'],
    c: ['人形机器人开始量产', '', '2026-01-03'],
    d: ['Central bank raises interest rates', 'Quillmere fell.', '2026-01-04'],
  });
  expect((await ordered(byMeaning('earthquake'))).split('').sort()).toEqual(['a', 'b']);
  expect(await ordered(byMeaning('earthquake before:2026-01-02'))).toBe('a');
  expect(await ordered(byMeaning('humanoid robot'))).toBe('c');
  expect(await ordered(byMeaning('Quillmere'))).toBe('d');
  expect(await ordered('like:1')).toBe('b');
  expect(await ordered('like:99 OR related:zzzqqq')).toBe('');
});
