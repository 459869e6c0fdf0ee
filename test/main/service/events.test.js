import fc from 'fast-check';
import { expect, test } from 'vitest';
import { headlineOf } from '../../../src/shared/headline';
import { findEvents } from '../../../src/main/ml/cluster/find-events';
import { releasedLibrary } from '../../support/released-library';
import { freshService, problem } from '../../support/workspace';

const flash = (id, source, minute, title, body = '') => ({
  id,
  source,
  title,
  body,
  published: new Date(Date.UTC(2026, 2, 3, 10, minute)).toISOString(),
});

const results = (name, profit, growth) =>
  `${name}发布年度报告，去年实现归属于上市公司股东的净利润${profit}亿元，同比增长${growth}%。`;

const NEWS = [
  flash('a1', '甲社', 0, '青岚电池：去年净利润12.16亿元 同比增长16.46%', results('青岚电池', 12.16, 16.46)),
  flash('b1', '甲社', 1, '远洲航运：去年净利润3.08亿元 同比增长41.2%', results('远洲航运', 3.08, 41.2)),
  flash('a2', '乙网', 4, '青岚电池：年度净利润同比增长16.46%', '青岚电池公告，全年净利润12.16亿元，同比增长16.46%。'),
  flash('c1', '甲社', 5, '', '甲社3月3日电，北湾港因大雾暂停全部集装箱装卸作业。'),
  flash('e1', 'Wire', 6, 'Norvik Steel to buy Halden Mining for $2.4 billion'),
  flash('e2', 'Post', 9, 'Norvik Steel agrees to buy Halden Mining in $2.4 billion deal'),
];

async function desk(news = NEWS) {
  const service = freshService();
  await service.add('news.jsonl', news);
  const { api, find } = service;
  const keys = async (...ids) => (await find()).filter(({ id }) => ids.includes(id)).map(({ key }) => key);
  async function events(query) {
    const flashes = await Promise.all((await api.events({ query })).map((key) => api.eventFlashes({ key })));
    const articles = await Promise.all(flashes.map((own) => api.articles({ keys: own })));
    return articles.map((own) => own.map(({ id }) => id).join(' ')).sort();
  }
  return { ...service, keys, events };
}

test('flashes of one announcement are one event, in Chinese and in English, and like news of another company is not', async () => {
  const { api, events, keys } = await desk();
  expect(await events()).toEqual(['a1 a2', 'b1', 'c1', 'e1 e2']);
  expect(await api.counts({ queries: ['', '净利润'], unit: 'events' })).toEqual([4, 2]);
  expect(await api.eventRows({ keys: await keys('a2', 'c1') })).toMatchObject([
    { headline: '北湾港因大雾暂停全部集装箱装卸作业', flashes: 1 },
    { sources: ['甲社', '乙网'], flashes: 2, read: false, updated: false },
  ]);
});

test('a split or a join that makes no sense is refused', async () => {
  const { api, keys } = await desk();
  await expect(api.splitEvent({ keys: await keys('b1') })).rejects.toMatchObject(problem('nothingToSplit'));
  await expect(api.splitEvent({ keys: await keys('a1', 'b1') })).rejects.toMatchObject(problem('splitOneEvent'));
  await expect(api.joinEvents({ keys: await keys('a1', 'a2') })).rejects.toMatchObject(problem('oneEventAlready'));
  await expect(api.lessLikeThis({ key: 999 })).rejects.toMatchObject(problem('unknownArticle'));
});

test('flashes join their event as they arrive, in any order', async () => {
  const { add, events } = await desk(NEWS.slice(-1));
  for (const own of NEWS.slice(0, -1).reverse()) await add(`${own.id}.jsonl`, [own]);
  expect(await events()).toEqual(['a1 a2', 'b1', 'c1', 'e1 e2']);
});

test('a split and a join outlast later flashes and a restart, and can be undone', async () => {
  const { api, add, close, events, keys } = await desk();
  await api.splitEvent({ keys: await keys('a1') });
  await api.joinEvents({ keys: await keys('b1', 'c1') });
  await api.undo({});
  expect(await events()).toEqual(['a1', 'a2', 'b1', 'c1', 'e1 e2']);
  await api.redo({});
  await close();
  await add('late.jsonl', [flash('a3', '丙报', 8, '青岚电池：全年净利润12.16亿元', results('青岚电池', 12.16, 16.5))]);
  const found = await events();
  expect(found).toContain('b1 c1');
  expect([found.includes('a1 a3'), found.includes('a2 a3')].filter(Boolean)).toHaveLength(1);
});

test('a late flash leaves an archived event updated only if it has new facts, and only a copy takes its tags', async () => {
  const { api, add, find, keys } = await desk();
  const target = { keys: await keys('e1'), events: true };
  await api.act({ target, action: { type: 'decide', tag: 'Deals', verdict: 'confirm' } });
  await api.act({ target, action: { type: 'mark', mark: 'archived', on: true } });
  const row = async () => (await api.eventRows({ keys: target.keys }))[0];

  await add('same.jsonl', [flash('e3', 'Herald', 12, 'Halden Mining: Norvik Steel agrees $2.4 billion deal')]);
  expect(await row()).toMatchObject({ flashes: 3, archived: true, updated: false });
  await add('new.jsonl', [
    flash('e4', 'Times', 15, 'Norvik Steel to buy Halden Mining for $2.4 billion, a 35% premium'),
  ]);
  expect(await row()).toMatchObject({ flashes: 4, archived: false, updated: true });
  expect((await find('tag:Deals')).map(({ id }) => id)).toEqual(['e4', 'e1']);
});

const eventsOf = (texts) =>
  findEvents(
    texts.map(([title, body = ''], i) => ({ title, body, time: 61_000 * (i + 1), source: i, event: i, isDue: true })),
  );

test('a speaker’s remarks are one event, and a company’s unrelated notices are not', () => {
  const remark = (words) => [`央行行长林岫：${words}`, `央行行长林岫在北湾金融论坛上表示，${words}。`];
  expect(eventsOf(['将保持流动性充裕', '汇率不具备持续贬值的基础'].map(remark))).toHaveLength(1);
  const notice = (words) => [`青岚电池：${words}`, `青岚电池公告，${words}。`];
  expect(eventsOf(['拟回购股份用于注销', '副总经理因个人原因辞职'].map(notice))).toEqual([]);
});

test('one template filled in for two companies is never one event', () => {
  const templates = [
    [['青岚电池', '远洲航运', '霁禾生物'], (name) => [`交易所文件显示，${name}再次向交易所主板提交上市申请书`]],
    [['青岚电池', '远洲航运', '青岚航运'], (name, n) => [`${name}：去年净利润${n}亿元`, results(name, n, 12.5)]],
    [['北湾银行', '北湾建设银行', '澜川银行'], (name, n) => [`${name}上半年净利润同比增长${n}%`]],
    [
      ['Norvik Steel', 'Halden Steel', 'Bank of Norvik', 'Bank of Halden'],
      (name, n) => [`${name} reports profit of $${n} million`],
    ],
  ];
  const cases = fc
    .constantFrom(...templates)
    .chain(([names, fill]) =>
      fc.tuple(
        fc.constant(fill),
        fc.shuffledSubarray(names, { minLength: 2 }),
        fc.integer({ min: 1, max: 999 }),
        fc.nat(2),
      ),
    );
  fc.assert(
    fc.property(cases, ([fill, names, figure, step]) => {
      expect(eventsOf(names.map((name, i) => fill(name, figure + i * step)))).toEqual([]);
    }),
    { seed: 1, numRuns: 60 },
  );
});

const rate = (name, rival) => `${name} said it raised its broker loan rate to 7.5 pct. ${rival} also quotes its rate.`;
const cut = (name, rival) => [`${name}公告下调存款利率`, `${name}今日下调存款利率，此前${rival}已下调存款利率。`];
const payout = (name, deed) => [`TARNWICK ${name} ${deed} MONTHLY PAYOUT`, 'Mthly div 6.5 cts vs 6.5 cts prior'];

test.each([
  [
    ['NORVIK TRUST CO <NVT> RAISES BROKER LOAN RATE', rate('Norvik Trust Co', 'Halden Trust Co <HT>')],
    ['HALDEN TRUST <HT> RAISES ITS BROKER LOAN RATE', rate('Halden Trust Co', 'Norvik Trust Co')],
  ],
  [
    ['Norvik Trust Co raises broker loan rate', rate('Norvik Trust', 'Halden Trust')],
    ['Halden Trust raises broker loan rate', rate('Halden Trust', 'Norvik Trust')],
  ],
  [cut('北湾银行', '澜川银行'), cut('澜川银行', '北湾银行')],
  [payout('OHIO', 'SETS'), payout('INSURED', 'SETS')],
])('rivals that name each other, and funds of one family, stay apart: %s', (...texts) => {
  expect(eventsOf(texts)).toEqual([]);
});

test('one wire’s like headlines under other names stay apart, whatever the verb, and a corrected one does not', async () => {
  const funds = ['OHIO', 'IOWA', 'UTAH'].map((name) => flash(name, 'Wire', 1, ...payout(name, 'KEEPS')));
  const [title, body] = payout('OHIO', 'KEEPS');
  const { events } = await desk([...funds, flash('again', 'Wire', 2, `CORRECTED - ${title}`, body)]);
  expect(await events()).toEqual(['IOWA', 'OHIO again', 'UTAH']);
});

test('one form filled in with other readings an hour later is another event', async () => {
  const quake = (place, north, east) =>
    `北湾地震台网正式测定：在${place}（北纬${north}度，东经${east}度）发生5.1级地震。`;
  const { events } = await desk([
    flash('x', '甲社', 1, '', quake('澜川', 36.45, 70.81)),
    flash('y', '乙网', 45, '青岚发生5.1级地震', quake('青岚', 37.81, 95.63)),
  ]);
  expect(await events()).toEqual(['x', 'y']);
});

test('one headline at one minute is one event, however much longer one wire’s text is', async () => {
  const [title, short] = ['北湾30年期国债收益率继续走低 短时跌8个基点', '北湾30年期国债收益率继续走低，现报5.19%。'];
  const long = `${short}本周该收益率一度升至2007年以来最高水平。稍早前，财政部宣布把回购规模提高一倍，至少40亿元，自9月9日起生效。`;
  const { events } = await desk([flash('x', '甲社', 1, title, long), flash('y', '乙网', 1, title, short)]);
  expect(await events()).toEqual(['x y']);
});

test.each([
  ['财讯社8月18日电，北湾港停航。受大雾影响。', '北湾港停航'],
  ['《财讯日报》18日讯，北湾港停航。', '北湾港停航'],
  ['据当地媒体18日报道，北湾港停航。', '据当地媒体18日报道，北湾港停航'],
  ['Mr. Wick said rates would fall. He gave no date.', 'Mr. Wick said rates would fall'],
  ['8月18日电力负荷创新高。', '8月18日电力负荷创新高'],
  ['LONDON, Aug 18 (Wire) - Norvik Corp. raised prices. Rivals followed.', 'Norvik Corp. raised prices'],
])('the headline of %s', (body, headline) => expect(headlineOf({ title: '', body })).toBe(headline));

test('every article of a released library gets an event, which it shares with its copies', async () => {
  const { api, find } = releasedLibrary(4);
  const leads = await api.events({});
  const articles = await find();
  expect(leads).toHaveLength(new Set(articles.map(({ event }) => event)).size);
  expect(leads.length).toBeLessThanOrEqual((await api.stories({})).length);
  expect(articles.every(({ event }) => Number.isInteger(event))).toBe(true);
  expect(await api.backlog({})).toMatchObject({ articles: 0 });
});
