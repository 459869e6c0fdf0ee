import { readdirSync, truncateSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { QUICK, corpus, withoutTags } from '../../support/corpus';
import { freshService, problem } from '../../support/workspace';

const onlyEarnings = (otherwise) =>
  corpus(100).map((article) => ({
    ...article,
    labels: article.labels.includes('earnings') ? ['earnings'] : otherwise,
  }));

// `auto` trains FMLG networks, so it stands for those too.
describe.each([
  ['auto', { ...QUICK, epochs: 4 }],
  ['linear', {}],
])('%s', (kind, settings) => {
  test('one tag alone, an empty article and a very long one all work', async () => {
    const { api, add, file } = freshService();
    const odd = [
      { id: 'empty', title: '', body: '' },
      { id: 'long', title: 'profit', body: 'quarter revenue margin earnings '.repeat(100_000) },
    ];
    await add('a.jsonl', [...onlyEarnings([]), { ...odd[0], labels: [] }, { ...odd[1], labels: ['earnings'] }]);
    expect((await api.train({ kind, settings })).metrics.microF1).toBeGreaterThan(0.8);
    expect(await api.predict({ file: file('odd.jsonl', odd) })).toMatchObject([
      { id: 'empty', labels: [] },
      { id: 'long', labels: ['earnings'] },
    ]);
  });

  test('one tag beside blank cells is learned, and claims no precision', async () => {
    const { api, add, file } = freshService();
    await add('a.jsonl', onlyEarnings(undefined));
    expect(await api.train({ kind, settings })).toMatchObject({
      notes: kind === 'linear' ? [{ code: 'weakNegatives' }] : [],
      metrics: { microF1: null },
    });
    const fresh = corpus(40, 2);
    const predictions = await api.predict({ file: file('new.jsonl', fresh) });
    const right = predictions.filter(
      ({ labels }, i) => labels.includes('earnings') === fresh[i].labels.includes('earnings'),
    );
    expect(right.length).toBeGreaterThanOrEqual(34);
  });

  test('three articles are enough to train, and too few to measure', async () => {
    const { api, add } = freshService();
    await add('a.jsonl', corpus(3));
    await api.train({ kind, settings });
    expect(await api.evaluate({})).toMatchObject({ articles: 0, microF1: null });
  });
});

test.each([
  ['noTaggedArticles', withoutTags(corpus(20)), undefined],
  ['noTaggedArticles', [{ title: 'a', labels: [] }], undefined],
  ['noTrainingArticles', corpus(20), 'test'],
  ['tagOnEveryArticle', corpus(20).map((article) => ({ ...article, labels: ['news'] })), undefined],
  [
    'tagOnEveryArticle',
    [...corpus(20).map((article) => ({ ...article, labels: [...article.labels, 'news'] })), { title: 'new' }],
    undefined,
  ],
  [
    'noWords',
    [
      { id: 1, title: '!', labels: ['a'] },
      { id: 2, title: '?', labels: ['b'] },
    ],
    undefined,
  ],
])('training stops with %s, and changes nothing (%#)', async (code, articles, split) => {
  const { api, add, find } = freshService();
  await add('a.jsonl', articles, { split });
  const before = await find();
  await expect(api.train({ kind: 'linear' })).rejects.toMatchObject(problem(code));
  expect([await api.models({}), await find()]).toEqual([[], before]);
});

test('new articles are tagged, and retagging touches no decision', async () => {
  const { api, add, find } = freshService();
  await add('a.jsonl', corpus(80));
  const first = await api.train({ kind: 'linear' });
  expect(await api.evaluate({})).toMatchObject({ model: first.id, ...first.metrics });
  expect(await add('new.jsonl', withoutTags(corpus(8, 2)))).toMatchObject({ added: 8, tagged: 6 });

  const [accepted, rejected] = await find('tag:并购 is:suggested');
  await api.act({ target: { keys: [accepted.key] }, action: { type: 'decide', tag: '并购', verdict: 'confirm' } });
  await api.act({ target: { keys: [rejected.key] }, action: { type: 'decide', tag: '并购', verdict: 'reject' } });
  await api.train({ kind: 'linear', seed: 2 });
  await api.activateModel({ model: first.id });
  expect(await api.articles({ keys: [accepted.key, rejected.key] })).toMatchObject([
    { confirmed: ['并购'], suggested: [] },
    { confirmed: [], rejected: ['并购'], suggested: [] },
  ]);
  expect((await api.models({})).map(({ active }) => active)).toEqual([false, true]);
});

test('a damaged model gives a clear error, keeps the suggestions, and stops no import', async () => {
  const { api, add, find, path } = freshService();
  await add('a.jsonl', [...corpus(80), ...withoutTags(corpus(8, 2))]);
  const { id } = await api.train({ kind: 'linear' });
  const before = await find('is:suggested');
  truncateSync(path(`library/models/${id}.tagwire`), 200);
  await expect(api.tag({})).rejects.toMatchObject(problem('modelDamaged'));
  await expect(api.evaluate({})).rejects.toMatchObject(problem('modelDamaged'));
  expect(await add('b.jsonl', [{ title: 'more' }])).toMatchObject({ added: 1, notes: [{ code: 'importNotTagged' }] });
  expect(await find('is:suggested')).toEqual(before);
});

test('a training reports its progress, and a cancelled one leaves nothing', async () => {
  const { api, add, path } = freshService();
  await add('a.jsonl', corpus(200));
  const training = api.train({ kind: 'fmlg', settings: { epochs: 1000, patience: 1000 } });
  const job = async () => (await api.jobs({}))[0];
  await expect.poll(async () => (await job()).history?.length, { timeout: 120_000 }).toBeGreaterThan(0);
  expect((await job()).secondsLeft).toBeGreaterThan(0);
  await expect(api.train({})).rejects.toMatchObject(problem('busy'));
  await api.cancel({ kind: 'train' });
  await expect(training).rejects.toMatchObject(problem('cancelled'));
  expect([await api.models({}), readdirSync(path('library/models')), readdirSync(path('library/cache'))]).toEqual([
    [],
    [],
    ['tokens', 'word-vectors'],
  ]);
});
