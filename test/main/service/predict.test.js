import { expect, test } from 'vitest';
import { freshService } from '../../support/workspace';

const ARTICLES = [
  'Crude oil rises as OPEC cuts output',
  'Palm oil exports fall in Malaysia',
  'Petrolia Energy raises its dividend',
  '国际原油价格上涨',
  'Weekly horoscope',
].map((title, i) => ({ id: String(i), title }));

/** The ids that get each tag, from the library and from a prediction on the same file. */
async function bothWays({ api, find, file }) {
  const predicted = await api.predict({ file: file('wire.jsonl', ARTICLES) });
  for (const { labels, scores } of predicted)
    expect(
      Object.keys(scores)
        .filter((tag) => scores[tag] >= 0.5)
        .sort(),
    ).toEqual(labels.toSorted());
  const stored = (await find()).sort((a, b) => a.id - b.id);
  expect(predicted.map(({ labels }) => labels.toSorted())).toEqual(
    stored.map(({ suggested }) => suggested.map(({ name }) => name).sort()),
  );
  return predicted.flatMap(({ id, labels }) => (labels.length > 0 ? Number(id) : []));
}

test('a prediction follows a tag’s threshold and its queries, as the library does, and stores nothing', async () => {
  const service = freshService();
  const { api, add } = service;
  await add('wire.jsonl', ARTICLES);
  await api.saveTag({ tag: 'Oil' });
  await api.saveCompany({ name: 'Petrolia Energy', aliases: [], tickers: ['PTRL'] });
  await api.train({ settings: { budget: 'quick' } });
  await api.setThreshold({ tag: 'Oil', shift: 16 });
  expect(await bothWays(service)).toEqual([]);
  await api.setThreshold({ tag: 'Oil', shift: -16 });
  expect(await bothWays(service)).toEqual([0, 1, 2, 3, 4]);
  await api.saveTag({ tag: 'Oil', mustMatch: 'oil OR 原油 OR company:PTRL', mustNotMatch: '"palm oil"' });
  expect(await bothWays(service)).toEqual([0, 2, 3]);
  await api.saveTag({ tag: 'Oil', mustMatch: 'source:wire', mustNotMatch: 'title:horoscopes' });
  expect(await bothWays(service)).toEqual([0, 1, 2, 3]);
  expect(await api.overview({})).toMatchObject({ articles: ARTICLES.length });
});
