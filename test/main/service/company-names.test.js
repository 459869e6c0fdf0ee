import { expect, test } from 'vitest';
import { queryWords } from '../../../src/main/ml/text/query-words';
import { freshService, problem } from '../../support/workspace';

const company = (name, ...tickers) => ({ name, aliases: [], tickers });

test('a name that the news has for a listed company is offered until it is added', async () => {
  const { api, add } = freshService();
  await add('a.jsonl', [
    { title: 'Bank results', body: 'Harrowfen Quill Group beat forecasts, and analysts said Harrowfen would hire.' },
    { title: 'Harrowfen cuts its oil forecast' },
    { title: '年报', body: '霁发银行(600999.SH)公告称，拟回购股份。' },
    { title: '霁发银行获批发债' },
  ]);
  await api.saveCompany(company('Harrowfen Quill Group Inc'));
  await api.saveCompany(company('上海霁禾发展银行股份有限公司', '600999 CH Equity'));
  const offered = async () => (await api.offeredNames({})).map(({ name, stories }) => `${name} ${stories}`).sort();
  expect(await offered()).toEqual(['Harrowfen 1', '霁发银行 1']);
  await api.saveCompany({ ...company('Harrowfen Quill Group Inc'), aliases: ['Harrowfen'] });
  expect(await offered()).toEqual(['霁发银行 1']);
});

test('a company that shares a short name or a ticker with another is asked about', async () => {
  const { api } = freshService();
  for (const own of [
    company('霁禾集团-W', '1999.HK'),
    company('Quillmere Electronics Co'),
    company('Harrowfen', '000001.SZ'),
  ])
    await api.saveCompany(own);
  for (const own of [
    company('霁禾', 'JIHCY'),
    company('霁禾集团有限公司'),
    company('Jihe', '1999 HK Equity'),
    company('Quillmere'),
    company('Harrowfen PLC'),
  ])
    await expect(api.saveCompany(own)).rejects.toMatchObject(problem('companyClash'));
  await api.saveCompany(company('Quillmere Heavy Industries', '000001.SH'));
  await api.saveCompany({ ...company('霁禾', 'JIHCY'), onClash: 'merge' });
  const listed = await api.companies({});
  expect([listed.length, listed.at(-1).tickers]).toEqual([4, ['1999.HK', 'JIHCY']]);
});

test('the phrase that is offered for dismissing ends with a whole word', async () => {
  const { api, add } = freshService();
  await api.saveCompany(company('霁禾光电'));
  await add('a.jsonl', [{ title: '霁禾光电研究院成立', body: '走访半导体霁禾光电。' }]);
  expect((await api.mentions({ article: 1 })).map(({ phrase }) => phrase)).toEqual([
    '霁禾光电研究院',
    '半导体霁禾光电',
  ]);
});

test('a Chinese number in a query stays whole', async () => {
  const { add, find } = freshService();
  await add('a.jsonl', [
    { id: 'a', title: '“十五五”能源规划发布' },
    { id: 'b', title: '五年期（十五期）国债发行规划' },
  ]);
  for (const query of ['title:十五五', '十五五', '十五五规划'])
    expect((await find(query)).map(({ id }) => id)).toEqual(['a']);
  expect(['双十一销量', '二〇二六年', '第十五期国债', '周五三星'].map(queryWords)).toEqual([
    ['双十一', '销量'],
    ['二〇二六年'],
    ['第十五期', '国债'],
    ['周五', '三星'],
  ]);
});

test('a prefix stays with its Chinese word', () =>
  expect(['逆回购', '央行逆回购操作', '净息差收窄', '美制裁伊朗'].map(queryWords)).toEqual([
    ['逆回购'],
    ['央行', '逆回购', '操作'],
    ['净息差', '收窄'],
    ['美', '制裁', '伊朗'],
  ]));

test('a company has the views that morning notes give on its events, or that name it', async () => {
  const { api, add } = freshService();
  await api.saveCompany(company('Quillmere Inc'));
  await add('a.jsonl', [{ title: 'Quillmere opens a mine' }, { title: 'Copper falls' }, { title: 'Rates are held' }]);
  let note;
  for (const [i, view] of ['Costs will fall.', 'Bad for Quillmere.', 'No surprise.'].entries()) {
    const added = await api.addToNote({ keys: [i + 1] });
    await api.editNoteItem({ item: added.items[0], view });
    note = added.note;
  }
  const views = async () =>
    (await api.companyViews({ company: 1 }))
      .map(({ view, sentAt }) => [view, sentAt !== null])
      .sort(([a], [b]) => a.localeCompare(b));
  expect(await views()).toEqual([
    ['Bad for Quillmere.', false],
    ['Costs will fall.', false],
  ]);
  await api.markNoteSent({ note });
  expect(await views()).toEqual([
    ['Bad for Quillmere.', true],
    ['Costs will fall.', true],
  ]);
  await api.dismissMention({ company: 1, article: 1 });
  await expect.poll(views).toEqual([['Bad for Quillmere.', true]]);
});
