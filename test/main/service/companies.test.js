import { expect, test } from 'vitest';
import { freshService, problem } from '../../support/workspace';

const ids = (articles) =>
  articles
    .map(({ id }) => id)
    .sort()
    .join('');
const STORY =
  'Harrowfen Mill workers marched on Monday to protest at the closing of the last cotton mill in the valley.';

test.each([
  ['no header', 'Quillmere Inc,QLM/B US Equity\n霁 禾Ａ,700.HK\nNowhere, Inc.,NWH.O\n'],
  [
    'Bloomberg’s',
    'Ticker,Short Name\nQLM/B US Equity,QUILLMERE INC-B\n700 HK Equity,霁禾A\nNWH UW Equity,NOWHERE INC\n',
  ],
  [
    'Reuters’',
    'Identifier (RIC),Company Name\nQLMb.N,Quillmere Group PLC\n0700.HK,霁禾股份有限公司\nNWH.OQ,"Nowhere, Inc."\n',
  ],
])('a list with %s header finds each company by its short name and by its code', async (_kind, list) => {
  const { api, add, file, find } = freshService();
  await add('a.jsonl', [
    { id: 'a', title: 'Quillmere opens a mine' },
    { id: 'b', title: 'QLM-B was halted at 0700' },
    { id: 'c', title: '霁禾发布公告' },
    { id: 'd', title: '港股（00700）收涨' },
    { id: 'e', title: 'Acme Inc. is going nowhere' },
  ]);
  const { rows } = await api.importCompanies({ file: file('list.csv', list) });
  const found = await Promise.all(rows.map(({ listedAs }) => find(`company:"${listedAs}"`)));
  expect(found.map(ids)).toEqual(['ab', 'cd', '']);
  await api.importCompanies({ file: file('list.csv', list) });
  expect((await api.companies({})).map(({ aliases, tickers }) => [aliases.length, tickers.length])).toEqual(
    Array(3).fill([0, 1]),
  );
});

test('a name that is another’s alias or ticker changes nothing until the analyst says what is meant', async () => {
  const { api, file } = freshService();
  const listed = async () => (await api.companies({})).map(({ name, tickers }) => [name, ...tickers].join(' '));
  await api.saveCompany({ name: 'Quillmere', aliases: ['Quill'], tickers: ['ARC'] });
  const [arc, quill] = [
    { name: 'Arc', aliases: [], tickers: ['ACX'] },
    { name: 'Quill', aliases: [], tickers: ['QLL'] },
  ];
  await expect(api.saveCompany(arc)).rejects.toMatchObject(problem('companyClash'));
  const { rows } = await api.importCompanies({ file: file('a.csv', 'Quill,QLL\nQuillmere Inc,ARC US Equity\n') });
  expect(rows).toMatchObject([{ listedAs: null, clash: 'Quillmere' }, { listedAs: 'Quillmere' }]);
  await api.undo({});
  expect(await listed()).toEqual(['Quillmere ARC']);

  await api.saveCompany({ ...arc, onClash: 'separate' });
  await api.saveCompany({ ...quill, onClash: 'merge' });
  expect(await listed()).toEqual(['Arc ACX', 'Quillmere ARC QLL']);
  await expect(api.saveCompany({ ...arc, id: 1 })).rejects.toMatchObject(problem('companyExists'));
});

test('a mention is dismissed for a story with its copies, or for a phrase, and comes back with undo', async () => {
  const { api, add, find } = freshService();
  await api.saveCompany({ name: 'Harrowfen', aliases: [], tickers: [] });
  await add('a.jsonl', [
    { id: 'a', title: 'Protest', body: STORY, source: 'One' },
    { id: 'b', title: 'Harrowfen Mill is sold' },
    { id: 'c', title: 'Harrowfen buys Harrowfen Mill' },
  ]);
  const watched = async () => ids(await find('is:watched'));
  expect(await api.mentions({ article: 1 })).toMatchObject([{ company: 1, phrase: 'Harrowfen Mill' }]);

  await api.dismissMention({ company: 1, article: 1 });
  await add('b.jsonl', [{ id: 'd', title: 'Protest', body: STORY, source: 'Two' }]);
  expect([await watched(), await api.mentions({ article: 1 })]).toEqual(['bc', []]);
  await api.undo({});
  expect(await watched()).toBe('abcd');

  await api.dismissPhrase({ company: 1, phrase: 'harrowfen mill' });
  expect(await watched()).toBe('c');
  await api.undo({});
  expect(await watched()).toBe('abcd');
});

test('companies are discovered with their codes, and a selection is filled in', async () => {
  const { api, add } = freshService();
  await add('a.jsonl', [
    { title: '霁禾光电：拟回购股份', body: '据悉今日霁禾光电(300999.SZ)公告称，拟回购股份。' },
    { title: '光学板块走高', body: '霁禾光电涨停，某某ETF(159999)涨超2%。' },
    { title: '商务部：将继续扩大开放', body: '商务部发布公告。' },
    { title: 'Deal', body: 'Shares of Quillmere Mining (NYSE: QLM) rose after Harrowfen Inc <HFN.O> bid.' },
  ]);
  const discovered = async () =>
    (await api.discoverCompanies({})).map(({ name, tickers, stories }) => [name, ...tickers, stories].join(' '));
  expect(await discovered()).toEqual(['霁禾光电 300999.SZ 2', 'Quillmere Mining QLM 1', 'Harrowfen Inc HFN.O 1']);
  const proposed = { name: '霁禾光电', aliases: [], tickers: ['300999.SZ'] };
  for (const text of ['霁禾光电', '300999', '霁禾光电（300999.SZ）'])
    expect(await api.proposeCompany({ text, article: 2 })).toEqual(proposed);
  await api.saveCompany(proposed);
  expect(await discovered()).toHaveLength(2);
});

test('In the news has whole names, and the counts that the watchlist gives', async () => {
  const { api, add, find } = freshService();
  const bodies = [
    'Reuter Inc said that it sold a plant.',
    'Royal Bank of Canada <RY.TO> and Harrowfen Oil and Gas Inc <HOG> agreed on a loan.',
    'Exports from Canada to the U.S. rose, and Gas was dearer.',
    'U.S. Quill Group Inc <USQ> bid for Baker International Corp <BKO>.',
    'Treasury Secretary James Baker spoke. Baker said the dollar was stable.',
    'Baker agrees to the bid, and Baker International Corp <BKO> will vote.',
    'Bakre International Corp <BKO> named a chief.',
    'Stocks were flat in June $SPY while Quillmere $QLM rose.',
    'June was a quiet month.',
  ];
  await add(
    'a.jsonl',
    bodies.map((body, i) => ({ title: `Item ${i}`, body: `${body}\n Reuter` })),
  );
  const found = await api.discoverCompanies({});
  expect(Object.fromEntries(found.map(({ name, stories }) => [name, stories]))).toEqual({
    'Baker International Corp': 3,
    'Harrowfen Oil and Gas Inc': 1,
    Quillmere: 1,
    'Reuter Inc': 1,
    'Royal Bank of Canada': 1,
    'U.S. Quill Group Inc': 1,
  });
  for (const { name, tickers, stories } of found) {
    await api.saveCompany({ name, aliases: [], tickers });
    expect(await find(`company:"${name}"`)).toHaveLength(stories);
  }
});

test('a long list is swept in one pass, and finds what a short one does', async () => {
  const { api, add, file, find } = freshService();
  await add(
    'a.jsonl',
    [0, 29, 30].map((n, i) => ({ id: 'abc'[i], title: `Quill${n}mere rises` })),
  );
  await api.importCompanies({
    file: file('a.csv', Array.from({ length: 30 }, (_, n) => `Quill${n}mere Ltd`).join('\n')),
  });
  expect(ids(await find('is:watched'))).toBe('ab');
  await api.undo({});
  expect(await find('is:watched')).toEqual([]);
});
