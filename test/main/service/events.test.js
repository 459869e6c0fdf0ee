import { expect, test } from 'vitest';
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
  expect(await api.countEvents({ queries: ['', '净利润'] })).toEqual([4, 2]);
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
