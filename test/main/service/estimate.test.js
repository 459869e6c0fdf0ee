import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { estimateLine, metricsTable } from '../../../src/main/cli/text';
import { modelName } from '../../../src/shared/model-list';
import { isTold } from '../../../src/shared/quality';
import { seededRandom } from '../../../src/shared/random';
import { corpus, withoutTags } from '../../support/corpus';
import { news, unread } from '../../support/news';
import { freshService, problem } from '../../support/workspace';

const LINEAR = { kind: 'linear' };
const tagIn = ({ tagEstimates }, name) => tagEstimates.find((tag) => tag.name === name);

describe('the estimate', () => {
  test('counts the hard tags that have no test article', async () => {
    const { api, add } = freshService();
    const random = seededRandom(4);
    // Six tags that nothing in the text gives away.
    const train = corpus(160).map((article) =>
      random() < 0.3 ? { ...article, labels: [...article.labels, `hard ${Math.floor(6 * random())}`] } : article,
    );
    await add('train.jsonl', train, { split: 'train' });
    await add('test.jsonl', corpus(24, 2), { split: 'test' });
    await api.train(LINEAR);
    const { macroF1, estimate, ...rest } = await api.evaluate({});
    expect(macroF1).toBeGreaterThan(0.95);
    expect(estimate).toMatchObject({ measuredTags: 9, tags: 9 });
    // Three tags of nine are perfect, and the others can be right only by chance.
    expect(estimate.low).toBeLessThan(0.36);
    expect(estimate.macroF1).toSatisfy((figure) => figure > 0.3 && figure < 0.45);
    expect(estimate.high).toBeGreaterThan(estimate.macroF1);
    expect([tagIn(rest, '并购').verdict, tagIn(rest, 'hard 0').verdict]).toEqual(['reliable', 'weak']);
    expect(estimateLine(estimate)).toContain('rests on 9 of your 9 tags');
  });

  test('gives no number from a handful of articles, and counts the copies of a story once', async () => {
    const { api, add, path } = freshService();
    await add('train.jsonl', corpus(8), { split: 'train' });
    const three = corpus(4, 2).slice(0, 3);
    await add('test.jsonl', three, { split: 'test' });
    const { metrics } = await api.train(LINEAR);
    expect([metrics.accuracy, metricsTable(await api.evaluate({}))]).toEqual([
      null,
      expect.not.stringContaining('100'),
    ]);
    const copies = Array.from({ length: 30 }, (_, i) => ({ ...three[i % 3], id: `copy ${i}` }));
    await add('copies.jsonl', copies, { split: 'test' });
    expect(await api.evaluate({})).toMatchObject({
      stories: { test: 3 },
      estimate: { microF1: null, macroF1: null, low: null, high: null, tags: 3 },
    });
    await api.exportQuality({ file: path('card.html') });
    expect(readFileSync(path('card.html'), 'utf8')).toContain('There is too little to tell.');
  });
});

test('a colleague’s model is not measured on the articles that it learned from', async () => {
  const [theirs, ours] = [freshService(), freshService()];
  await theirs.add('train.jsonl', corpus(120), { split: 'train' });
  await theirs.api.train(LINEAR);
  const { file } = await theirs.api.exportModel({ file: theirs.path('shared.tagwire') });

  await ours.add('theirs.jsonl', corpus(120).slice(0, 60), { split: 'test' });
  const reworked = corpus(120).map(({ id, title, body }) => ({
    id: `x${id}`,
    title: '',
    body: `${title.toUpperCase()}: ${body}`,
    labels: ['earnings'],
  }));
  await ours.add('more of theirs.jsonl', reworked.slice(60), { split: 'train' });
  await ours.add('ours.jsonl', corpus(28, 2), { split: 'test' });
  await ours.add('more of ours.jsonl', corpus(12, 3), { split: 'train' });
  const imported = await ours.api.importModel({ file });
  for (const model of [imported.id, file])
    expect(await ours.api.evaluate({ model })).toMatchObject({
      articles: 28,
      stories: { test: 28, heldOut: 0, later: 12 },
    });
  expect(modelName(imported, 'en')).toMatch(/^Imported .*20\d\d.* · 120 articles · 3 tags · linear$/);
  // Nor is a model that is fine-tuned from it, though it holds those articles out.
  await ours.api.train({ from: imported.id });
  const { stories } = await ours.api.estimateQuality({});
  expect([stories.test, stories.heldOut + stories.later <= 12]).toEqual([28, true]);
});

test('a fine-tuned model keeps every tag’s curve, and a steering query counts in its figures', async () => {
  const { api, add } = freshService();
  await add('train.jsonl', corpus(120), { split: 'train' });
  const { id } = await api.train(LINEAR);
  await add(
    'more.jsonl',
    corpus(40, 2).filter(({ labels }) => !labels.includes('并购')),
    { split: 'train' },
  );
  await api.train({ from: id });
  await api.deleteModels({ models: [id] });
  expect((await api.tagQuality({ tag: '并购' })).curve).toMatchObject({ support: 30 });

  expect(tagIn(await api.estimateQuality({}), '并购').recall).toBeGreaterThan(0.9);
  await api.saveTag({ tag: '并购', mustNotMatch: 'merger OR takeover OR acquire' });
  expect(tagIn(await api.estimateQuality({}), '并购').recall).toBeCloseTo(0.5, 1);
});

test('only a decision that changes a listed mistake counts as a correction', async () => {
  const { api, add, act } = freshService();
  const held = corpus(40, 2);
  held[3].labels = ['并购'];
  await add('train.jsonl', corpus(80), { split: 'train' });
  await add('test.jsonl', held, { split: 'test' });
  await api.train(LINEAR);
  const [{ key }] = (await api.tagQuality({ tag: '并购' })).misses;
  const after = async (tag, verdict) => {
    await act(key, { type: 'decide', tag, verdict });
    return (await api.evaluate({})).correctedTestArticles;
  };
  expect(await after('并购', 'confirm')).toBe(0);
  expect(await after('earnings', 'reject')).toBe(0);
  expect(await after('a new tag', 'confirm')).toBe(0);
  expect(await after('并购', 'reject')).toBe(1);
  expect(await after('并购', 'confirm')).toBe(0);
  expect(await after('earnings', 'confirm')).toBe(1);
});

test('a spot check gives a verdict at once, which undo takes back, and the history keeps', async () => {
  const { api, add, act, find } = freshService();
  const train = corpus(100);
  // Too few examples to tell by.
  const rare = train.filter(({ labels }) => labels.includes('并购')).slice(4);
  await add(
    'train.jsonl',
    train.filter((article) => !rare.includes(article)),
    { split: 'train' },
  );
  await api.train(LINEAR);
  expect(tagIn(await api.estimateQuality({}), '并购')).toMatchObject({ verdict: 'tooFew', checkable: 0 });
  await expect(api.startSpotCheck({ tag: '并购' })).rejects.toMatchObject(problem('tooFewToCheck'));

  const latest = corpus(160, 5);
  await add('news.jsonl', withoutTags(latest));
  await expect.poll(async () => tagIn(await api.estimateQuality({}), '并购').checkable).toBe(12);
  const keys = await api.startSpotCheck({ tag: '并购' });
  const suggested = (await find('is:suggested tag:并购')).map(({ key }) => key);
  expect([new Set(keys).size, keys.filter((key) => suggested.includes(key)).length]).toEqual([12, 7]);
  for (const key of keys) await act(key, { type: 'decide', tag: '并购', verdict: 'reject' });
  expect(tagIn((await api.quality({})).evaluation, '并购')).toMatchObject({ verdict: 'weak', checked: 12 });

  await api.deleteTag({ tag: 'earnings' });
  await api.undo({});
  for (let answer = 0; answer < 6; answer++) await api.undo({});
  expect(tagIn(await api.estimateQuality({}), '并购')).toMatchObject({ verdict: 'tooFew', checked: 6 });
  expect((await api.tagHistory({ tag: '并购' })).scores).toMatchObject([{ examples: 4 }]);
});

test('a tag’s history follows its examples and its acceptance, and outlasts its models', async () => {
  const { api, add, act, find } = freshService();
  await add('first.jsonl', corpus(60), { split: 'train' });
  const first = await api.train(LINEAR);
  await api.quality({});
  await add('news.jsonl', withoutTags(corpus(80, 5)));
  await expect.poll(async () => (await find('is:suggested tag:并购')).length).toBe(20);
  for (const [i, { key }] of (await find('is:suggested tag:并购')).entries())
    await act(key, { type: 'decide', tag: '并购', verdict: i < 13 ? 'confirm' : 'reject' });
  expect((await api.quality({})).fixes).toEqual([{ tag: '并购', cause: 'drift', answered: 20, accepted: 13 }]);

  await api.train(LINEAR);
  await api.quality({});
  await api.deleteModels({ models: [first.id] });
  expect(await api.tagHistory({ tag: '并购' })).toMatchObject({
    scores: [{ examples: 15 }, { examples: 28 }],
    acceptance: [
      { answered: 10, accepted: 10 },
      { answered: 10, accepted: 3 },
    ],
  });
});

test('each fix names its cause, and a threshold’s remedy works', async () => {
  const { api, add } = freshService();
  const random = seededRandom(2);
  const relabelled = (labels, i) =>
    labels
      .map((tag) => (tag === 'debt, rated' ? ['bonds', 'loans'][Math.floor(2 * random())] : tag))
      .concat(i < 2 ? 'new' : []);
  await add(
    'train.jsonl',
    corpus(400).map((article, i) => ({ ...article, labels: relabelled(article.labels, i) })),
    { split: 'train' },
  );
  await api.train(LINEAR);
  await api.setThreshold({ tag: '并购', shift: 8 });
  const { fixes } = await api.quality({});
  expect(fixes).toContainEqual({ tag: 'new', cause: 'fewExamples', examples: 2 });
  expect(fixes).toContainEqual(expect.objectContaining({ tag: 'bonds', cause: 'confused', other: 'loans' }));
  expect(fixes[0]).toMatchObject({ tag: '并购', cause: 'threshold', isLower: true });

  await api.setThreshold({ tag: '并购', shift: fixes[0].shift });
  expect(tagIn(await api.estimateQuality({}), '并购').verdict).toBe('reliable');
  // These are drawn from a few words, so some would pass for one event if they were close in time.
  const latest = corpus(60, 5).map((article, i) => ({ ...article, published: `${1960 + i}-03-01` }));
  await add('news.jsonl', withoutTags(latest));
  await expect.poll(async () => (await api.storiesBetween({ tag: 'bonds', other: 'loans' })).length).toBe(12);
  const between = await api.articles({ keys: await api.storiesBetween({ tag: 'bonds', other: 'loans' }) });
  const isDebt = ({ body }) => latest.find((article) => article.body === body).labels.includes('debt, rated');
  expect(between.filter(isDebt).length).toBeGreaterThan(9);
});

test('labels that the rest of the library contradicts are put forward for a second look', async () => {
  const { api, add } = freshService();
  const articles = corpus(240);
  const spoiled = [...articles.keys()].filter((i) => i % 4 !== 1 && i % 9 === 0);
  for (const i of spoiled) articles[i].labels.push('并购');
  await add('train.jsonl', articles, { split: 'train' });
  await api.train(LINEAR);
  const fix = (await api.quality({})).fixes.find(({ tag }) => tag === '并购');
  expect(fix).toMatchObject({ cause: 'inconsistent' });
  expect(fix.keys.filter((key) => !spoiled.includes(key - 1))).toEqual([]);
});

test('in the app, a tag that has only its name gets a verdict, though the model learns from each answer', async () => {
  const { api, add, act } = freshService(undefined, { scheduled: true });
  const stories = news(300);
  await add('news.jsonl', unread(stories));
  await api.addTags({ tags: [{ name: 'Gold' }] });
  const gold = async () => tagIn(await api.estimateQuality({}), 'Gold');
  await expect.poll(gold, { timeout: 90_000 }).toMatchObject({ verdict: 'notMeasured', checkable: 12 });
  for (const { key, id } of await api.articles({ keys: await api.startSpotCheck({ tag: 'Gold' }) })) {
    const isGold = stories.find((story) => story.id === id).topic === 'Gold';
    await act(key, { type: 'decide', tag: 'Gold', verdict: isGold ? 'confirm' : 'reject' });
  }
  await expect.poll(async () => (await gold()).trainCount, { timeout: 90_000 }).toBeGreaterThan(3);
  expect(await gold()).toMatchObject({ checked: 12, verdict: expect.toSatisfy(isTold) });
});
