import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Library } from '../../../src/main/library/db/library';
import { beginImport } from '../../../src/main/library/sources/import/running-imports';
import { isCorrection } from '../../../src/main/ml/cluster/corrections';
import { freshService } from '../../support/workspace';

const flash = (source, minute, title, body = '') => ({
  source,
  title,
  body,
  published: new Date(Date.UTC(2026, 2, 3, 2, minute)).toISOString(),
});

async function desk(...imports) {
  const service = freshService();
  const { api, add } = service;
  for (const [i, flashes] of imports.entries()) await add(`${i}.jsonl`, flashes);
  return {
    ...service,
    headlines: async () => (await api.eventRows({ keys: await api.events({}) })).map(({ headline }) => headline),
    items: async () => (await api.note({})).items,
  };
}

test.each([
  ['CORRECTED - Norvik raises rates', true],
  ['(CORRECTED)-Norvik raises rates', true],
  ['Norvik Steel corrects net', true],
  ['【更正】北湾上调利率', true],
  ['修正：北湾上调利率', true],
  ['北湾上调利率（更正）', true],
  ['Correction in stocks deepens', false],
  ['北湾7月产出增0.2%，前值由0.1%修正为0.3%', false],
  ['青岚电池：董事会提议向下修正转股价格', false],
])('whether %s is a correction: %s', (title, is) => expect(isCorrection({ title, body: '' })).toBe(is));

test.each([
  [
    'CORRECTED - ',
    (rate) => `NORVIK BANKS RAISE TIME DEPOSIT RATES TO ${rate} PCT`,
    (rate) => `Savers will get ${rate} pct from Monday.`,
  ],
  ['更正：', (rate) => `北湾主要银行将定期存款利率上调至${rate}%`, (rate) => `储户下周一起可获得${rate}%的年息。`],
])('%s joins its event, and wins the headline, the note and the briefing', async (mark, title, body) => {
  const { api, headlines, items, path } = await desk(
    [flash('Wire', 1, title(3.05), body(3.05)), flash('Post', 2, title(3.05), body(3.05))],
    [flash('Wire', 40, mark + title(3.25), body(3.25))],
  );
  expect(await headlines()).toEqual([mark + title(3.25)]);
  await api.addToNote({ keys: await api.search({ query: 'from:Post' }) });
  expect(await items()).toMatchObject([{ headline: mark + title(3.25), facts: body(3.25) }]);
  await api.exportArticles({ query: 'from:Post', file: path('brief.md') });
  expect(readFileSync(path('brief.md'), 'utf8')).toMatch(/^(?![^]*3\\?\.05)[^]*3\\?\.25/);
});

test('two corrections of different news stay apart', async () => {
  const { headlines } = await desk([
    flash('甲社', 1, '更正：北湾港明日恢复通航'),
    flash('乙网', 2, '更正：澜川明日举行选举'),
  ]);
  expect(await headlines()).toHaveLength(2);
});

test('results lead with the profit, though the company’s own words are carried more widely', async () => {
  const loss = '青岚汽车：上半年由盈转亏，净利润亏损17.17亿元';
  const release = [
    '青岚汽车2026年半年报：营收574.93亿元 交付增长10.2%',
    '青岚汽车发布半年报，上半年营业收入574.93亿元，交付增长10.2%。',
  ];
  const { headlines } = await desk([
    flash('甲社', 1, loss, '青岚汽车公告，2026年上半年营业收入574.93亿元。净利润亏损17.17亿元。'),
    flash('乙网', 3, ...release),
    flash('丙报', 3, ...release),
  ]);
  expect(await headlines()).toEqual([loss]);
});

test.each([(n) => `北湾半导体指数跌${n}%`, (n) => `Norvik chip index falls ${n}%`])(
  'the newest figure leads an event, and a slow wire’s old one does not',
  async (title) => {
    const { headlines } = await desk([4, 4, 5, 4].map((n, i) => flash(`Wire ${i}`, i + 1, title(n))));
    expect(await headlines()).toEqual([title(5)]);
  },
);

test.each([
  ['港股午评：北湾指数涨0.24% 科技指数跌0.82%', '香港北湾指数收跌1.21%'],
  ['Norvik index rises 0.24% at midday', 'Norvik index closes down 1.21%'],
])('a first draft takes the close in place of %s', async (midday, close) => {
  const { api, items } = await desk([flash('Wire', 1, midday), flash('Post', 2, midday), flash('Wire', 240, close)]);
  await api.draftNote({ events: 1 });
  expect(await items()).toMatchObject([{ headline: close }]);
});

test('a bare headline is read and briefed through the story that tells it, and no other', async () => {
  const { api, find, path } = await desk([
    flash('Wire', 1, 'BOARD REJECTS ALL WHEAT EXPORT OFFERS'),
    flash('Wire', 2, 'BOARD DETAILS BARLEY TENDER', 'It allowed the export of Irish barley.'),
    flash('Wire', 3, 'NO WHEAT SOLD', 'The board rejected all wheat export offers as too low.'),
  ]);
  const [story, other, bare] = (await find()).map(({ key }) => key);
  await api.joinEvents({ keys: [bare, other, story] });
  await api.splitEvent({ keys: [story] });
  expect(await api.eventStory({ article: bare })).toBe(bare);
  await api.joinEvents({ keys: [bare, story] });
  expect(await api.eventStory({ article: bare })).toBe(story);
  await api.exportArticles({ query: '', file: path('brief.md') });
  expect(readFileSync(path('brief.md'), 'utf8')).toContain('as too low');
});

test('a first draft waits for an import that is still running', async () => {
  const { api, add, items, path } = await desk([flash('Wire', 1, 'Norvik Strait closes')]);
  const library = Library.open(path('library'));
  const running = beginImport(library);
  const drafting = api.draftNote({});
  await add('rest.jsonl', [flash('Wire', 2, 'Gold steadies')]);
  expect(await api.note({})).toBeNull();
  running.end();
  library.close();
  await drafting;
  expect(await items()).toHaveLength(2);
});
