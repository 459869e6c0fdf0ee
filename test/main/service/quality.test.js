import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { buildGraph, openingCuts, visiblePart } from '../../../src/renderer/graph/model';
import { QUICK, corpus, withoutTags } from '../../support/corpus';
import { freshService } from '../../support/workspace';

async function measured(options = { kind: 'linear' }) {
  const service = freshService();
  const held = corpus(40, 2);
  held[3].labels = ['并购'];
  await service.add('train.jsonl', corpus(160), { split: 'train' });
  await service.add('test.jsonl', held, { split: 'test' });
  return { ...service, model: await service.api.train(options) };
}

test('correcting a mistake that was shown changes the figures, and they say so', async () => {
  const { api, act, model } = await measured();
  expect(await api.evaluate({})).toMatchObject({ ...model.metrics, correctedTestArticles: 0 });
  const { misses } = await api.tagQuality({ tag: '并购' });
  expect(misses).toMatchObject([{ key: 164 }]);
  await act(164, { type: 'decide', tag: '并购', verdict: 'reject' });
  const { microF1, correctedTestArticles } = await api.evaluate({});
  expect([microF1 > model.metrics.microF1, correctedTestArticles]).toEqual([true, 1]);
});

test('a threshold is drawn from held-out articles, moves the suggestions, and can be undone', async () => {
  const { api, add } = await measured();
  await add('today.jsonl', withoutTags(corpus(8, 3)));
  const { curve } = await api.tagQuality({ tag: '并购' });
  expect([curve.support, curve.points[0], curve.points.at(-1)]).toMatchObject([40, { hits: 40 }, { alarms: 0 }]);
  const suggested = () => api.counts({ queries: ['is:suggested tag:并购'] });
  await api.setThreshold({ tag: '并购', shift: 16 });
  await expect.poll(suggested, { timeout: 30_000 }).toEqual([0]);
  expect((await api.evaluate({})).labels.find(({ name }) => name === '并购').recall).toBe(0);
  expect((await api.tagQuality({ tag: '并购' })).curve).toEqual(curve);
  await api.undo({});
  await expect.poll(suggested, { timeout: 30_000 }).toEqual([2]);
});

test('a network has a baseline, answers to its suggestions are counted, and its edges can be weighed', async () => {
  const { api, act, add, find, path, model } = await measured({ kind: 'fmlg', settings: QUICK });
  await add('today.jsonl', withoutTags(corpus(12, 3)));
  const [first, second] = await find('is:suggested tag:并购');
  await act(first.key, { type: 'review' });
  await act(second.key, { type: 'decide', tag: '并购', verdict: 'reject' });
  const { baseline, acceptance } = await api.quality({});
  expect(acceptance).toContainEqual(expect.objectContaining({ name: '并购', answered: 2, accepted: 1 }));
  // Only earnings ever shares an article with it.
  expect(await api.influences({ article: first.key, tag: '并购' })).toEqual([
    { name: 'earnings', change: expect.toSatisfy((change) => change !== 0) },
  ]);

  await api.exportQuality({ file: path('tags.csv') });
  expect(parse(readFileSync(path('tags.csv')), { columns: true, bom: true })).toContainEqual(
    expect.objectContaining({ tag: '并购', test: '11', accepted: '1' }),
  );
  await api.exportQuality({ file: path('card.html'), language: 'zh' });
  expect(readFileSync(path('card.html'), 'utf8')).toMatch(
    /模型卡 · 20[^]*160 篇文章 · 3 个标签 · fmlg[^]*线性基准[^]*并购/,
  );

  const linear = await api.train({ kind: 'linear' });
  expect([linear.metrics.microF1, await api.influences({ article: first.key, tag: '并购' })]).toEqual([
    expect.closeTo(baseline.microF1, 1),
    null,
  ]);
  // An article that both learned from is no test of either, wherever it is put later.
  await add('train.jsonl', corpus(4), { split: 'test' });
  expect(await api.evaluate({})).toMatchObject({ articles: 40 });
  expect(await api.compareModels({ other: model.id })).toMatchObject({
    articles: 40,
    microF1: { first: linear.metrics.microF1, second: model.metrics.microF1 },
  });
});

test('the graph has both conditional probabilities and the lift, and finds a new link', async () => {
  const { api, add } = freshService();
  const month = (published, sets) => sets.map((labels, i) => ({ title: `${published} ${i}`, published, labels }));
  const usual = [['oil', 'gas'], ['oil'], ['oil'], ['oil'], ['gas'], ['chips'], [], []];
  await add('a.jsonl', [
    ...month('2026-01-10', usual),
    ...month('2026-02-10', [...usual, ...Array(3).fill(['chips', 'gas'])]),
  ]);
  const [earlier, later] = [
    await api.cooccurrence({ query: 'before:2026-02' }),
    await api.cooccurrence({ query: 'after:2026-02' }),
  ];
  expect(buildGraph(earlier).links).toMatchObject([
    { from: { name: 'gas' }, to: { name: 'oil' }, count: 1, forward: 0.5, backward: 0.25, lift: 1 },
  ]);
  const graph = buildGraph(later, earlier);
  expect(visiblePart(graph, { ...openingCuts(graph), leastChance: 1 }).links).toMatchObject([
    { from: { name: 'chips' }, before: 0, count: 3, trend: 'new' },
  ]);
});
