import fc from 'fast-check';
import { expect, test } from 'vitest';
import { corpus, withoutTags } from '../../support/corpus';
import { freshService, problem } from '../../support/workspace';

const ids = (articles) => articles.map(({ id }) => id);

async function trained(fresh = 12, tagged = 80) {
  const service = freshService();
  await service.add('tagged.jsonl', corpus(tagged));
  await service.api.train({ kind: 'linear' });
  await service.add('today.jsonl', withoutTags(corpus(fresh, 2)));
  return service;
}

test('any run of changes can be undone step by step, and redone', async () => {
  const { api, find } = await trained();
  const state = async () =>
    JSON.stringify(await Promise.all([find(), api.tags({}), api.rules({}), api.companies({}), api.savedViews({})]));
  const tag = fc.constantFrom('earnings', '并购', 'new');
  const target = fc.constantFrom({ keys: [1, 82] }, { query: 'is:suggested' }, { query: 'merger' });
  const action = fc.oneof(
    fc.record({ type: fc.constant('decide'), tag, verdict: fc.constantFrom('confirm', 'reject', 'undecide') }),
    fc.record({ type: fc.constant('mark'), mark: fc.constantFrom('read', 'starred', 'archived'), on: fc.boolean() }),
    fc.constantFrom(
      { type: 'review', chosen: true },
      { type: 'reopen' },
      { type: 'answer', verdict: 'reject' },
      { type: 'note', text: 'it’s "mine"' },
    ),
  );
  const call = (name, shape) => fc.tuple(fc.constant(name), fc.record(shape));
  const calls = fc.oneof(
    { weight: 4, arbitrary: call('act', { target, action }) },
    call('saveTag', { tag, rename: fc.constantFrom('renamed', 'new'), color: fc.constant('red') }),
    call('mergeTags', { tag, into: tag }),
    call('deleteTag', { tag }),
    call('saveRule', { tag, query: fc.constantFrom('bond', 'is:starred', 'tag:earnings', 'company:Market') }),
    call('saveCompany', { name: fc.constant('Market'), aliases: fc.constant(['集团']), tickers: fc.constant([]) }),
    call('saveView', { name: fc.constant('Mine'), query: fc.constant('tag:并购') }),
  );
  const start = await state();
  const property = fc.asyncProperty(fc.array(calls, { maxLength: 6 }), async (run) => {
    // One that is refused must leave nothing behind either.
    for (const [name, input] of run)
      await api[name](input).catch((error) => expect(['unknownTag', 'tagExists']).toContain(error.detail?.code));
    const end = await state();
    let steps = 0;
    while (await api.undo({})) steps++;
    expect(await state()).toBe(start);
    for (let i = 0; i < steps; i++) await api.redo({});
    expect(await state()).toBe(end);
    while (await api.undo({}));
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('a row stands for its story: copies are read, tagged and reviewed with it', async () => {
  const { api, act, add, find } = freshService();
  const story = { title: 'Quillmere to buy Harrowfen', body: 'The offer is in cash.' };
  await add('a.jsonl', [
    { ...story, id: 'a' },
    { ...story, id: 'b' },
    { ...story, id: 'c', labels: ['own'] },
  ]);
  await api.saveRule({ tag: 'deals', query: 'from:a.jsonl offer' });
  const [key, ...others] = await api.stories({});
  await act(key, { type: 'review' });
  await act(key, { type: 'mark', mark: 'archived', on: true });
  expect([others, await find('is:archived')]).toMatchObject([
    [],
    [
      { confirmed: ['deals'], reviewed: true, copies: 2 },
      { confirmed: ['deals'], reviewed: true },
      { confirmed: ['own', 'deals'].sort() },
    ],
  ]);
  expect(await api.tallies({})).toMatchObject({ sources: [['a.jsonl', 1]] });
  await act(key, { type: 'note', text: 'Mine' });
  await add('late.jsonl', [{ ...story, id: 'd' }]);
  expect((await find())[0]).toMatchObject({
    id: 'd',
    confirmed: expect.arrayContaining(['deals']),
    reviewed: true,
    archived: true,
    note: 'Mine',
  });
});

test('models, rules, views and old files follow a rename and a merge', async () => {
  const { api, add, file, find } = await trained();
  await api.saveRule({ tag: 'follow-up', query: 'tag:并购 -tag:earnings' });
  await api.saveView({ name: 'Deals', query: '(tag:并购 OR 并购)' });
  expect(await api.tagUse({ tag: '并购' })).toEqual({
    confirmed: 20,
    queries: [
      { kind: 'view', name: 'Deals' },
      { kind: 'rule', name: 'tag:并购 -tag:earnings' },
    ],
    rejected: 0,
    suggested: 3,
    rules: 1,
    views: 1,
    models: 1,
  });
  await expect(api.saveTag({ tag: '并购', rename: 'EARNINGS' })).rejects.toMatchObject(problem('tagExists'));
  await api.saveTag({ tag: '并购', rename: 'M&A deals' });
  expect([await api.rules({}), await api.savedViews({})]).toMatchObject([
    [{ query: 'tag:"M&A deals" -tag:earnings' }],
    [{ query: '(tag:"M&A deals" OR 并购)' }],
  ]);
  expect(await add('tagged.jsonl', corpus(80))).toMatchObject({ updated: 0 });

  const predicted = async () =>
    (await api.predict({ file: file('new.jsonl', corpus(3, 3).slice(1)) })).map(({ labels }) => labels);
  expect(await predicted()).toEqual([['M&A deals'], ['debt, rated']]);
  await api.mergeTags({ tag: 'debt, rated', into: 'M&A deals' });
  expect(await predicted()).toEqual([['M&A deals'], ['M&A deals']]);
  expect([(await find('confirmed:并购')).length, (await api.evaluate({})).microF1]).toEqual([
    40,
    expect.closeTo(1, 0.5),
  ]);
  await api.deleteTag({ tag: 'M&A deals' });
  await api.tag({});
  expect([await predicted(), (await api.tags({})).map(({ name }) => name)]).toEqual([
    [[], []],
    ['earnings', 'follow-up'],
  ]);
});

test('a merge into a new tag keeps what reviews said, and a review accepts only what was shown', async () => {
  const { api, act, find } = await trained();
  const before = (await api.evaluate({})).labels.find(({ name }) => name === '并购');
  await api.saveTag({ tag: 'Deals', color: 'red' });
  await api.mergeTags({ tag: '并购', into: 'Deals' });
  expect((await api.evaluate({})).labels).toContainEqual({ ...before, name: 'Deals' });
  expect(await api.tags({})).toContainEqual(expect.objectContaining({ name: 'Deals', color: 'red' }));
  const [{ key }] = await find('is:suggested tag:Deals');
  await act(key, { type: 'review', tags: [] });
  expect(await api.articles({ keys: [key] })).toMatchObject([{ reviewed: true, confirmed: [] }]);
});

test('a rule suggests on old and new articles, yields to a rejection, and never trains', async () => {
  const { api, act, add, find } = freshService();
  await add('a.jsonl', [
    { id: 'a', title: '公司宣布收购' },
    { id: 'b', title: '收购传闻' },
  ]);
  await api.saveRule({ tag: '并购', query: '收购 -传闻' });
  await add('b.jsonl', [{ id: 'c', title: '要约收购完成' }]);
  expect(await find('tag:并购')).toMatchObject([
    { id: 'c', suggested: [{ name: '并购', confidence: null }] },
    { id: 'a' },
  ]);
  expect(await api.evidence({ article: 1, tag: '并购' })).toEqual(['收购']);
  await act(1, { type: 'decide', tag: '并购', verdict: 'reject' });
  expect(ids(await find('is:suggested'))).toEqual(['c']);
  await expect(api.train({ kind: 'linear' })).rejects.toMatchObject(problem('noTaggedArticles'));
});

test.each([
  ['a.csv', '关注列表\n\n证券代码;证券简称;别名;行业\n300750;宁德时代;CATL、宁王;电池\n'],
  ['a.txt', '宁德时代, CATL, 300750, 宁王\n'],
])('the watchlist in %s filters and sorts first', async (name, list) => {
  const { api, add, file, find } = freshService();
  await add('a.jsonl', [
    { id: 'a', title: 'Sales of 1300750 units' },
    { id: 'b', title: 'CATL opens a plant' },
  ]);
  await api.importCompanies({ file: file(name, list) });
  await add('b.jsonl', [
    { id: 'c', title: 'Weather' },
    { id: 'd', title: '宁王涨停' },
  ]);
  expect(ids(await find('company:300750'))).toEqual(['d', 'b']);
  expect(
    ids(await api.articles({ keys: (await api.rows({ query: '', sort: 'watched', events: false, limit: 3 })).keys })),
  ).toEqual(['d', 'b', 'c']);
});

test('evidence is the tag’s own words, and confidence filters', async () => {
  const { api, find } = await trained();
  const [{ key, suggested }] = await find('tag:并购 is:suggested');
  const words = await api.evidence({ article: key, tag: '并购' });
  expect(words.length).toBeGreaterThan(0);
  expect('merger takeover acquire bid stake offer'.split(' ')).toEqual(expect.arrayContaining(words.slice(0, 2)));
  const percent = 100 * suggested[0].confidence;
  expect(await api.search({ query: `confidence:>${Math.floor(percent)}` })).toContain(key);
  expect(await api.search({ query: `confidence:<${Math.floor(percent)}` })).not.toContain(key);
});

test('the queue’s picks train, one in ten is random and may be tested on, and retraining is then advised', async () => {
  const { api, act, find } = await trained(400, 160);
  expect(
    (await api.queue({ tag: '并购', size: 5 }))
      .filter(({ reason }) => reason === 'aimed')
      .map(({ key }) => (key - 161) % 4),
  ).toEqual([1, 1, 1, 1, 1]);
  const picks = await api.queue({ size: 200 });
  const random = picks.filter(({ reason }) => reason === 'random').map(({ key }) => key);
  expect([new Set(picks.map(({ key }) => key)).size, random.length]).toEqual([200, 20]);
  for (const { key, reason } of picks) await act(key, { type: 'review', chosen: reason !== 'random' });
  expect(await api.overview({})).toMatchObject({ taught: 200, worthRetraining: true });
  await api.train({ kind: 'linear' });
  const heldOut = (await find('from:today.jsonl is:reviewed -is:train')).map(({ key }) => key);
  expect(heldOut.length).toBeGreaterThan(1);
  expect(random).toEqual(expect.arrayContaining(heldOut));
  expect(await api.overview({})).toMatchObject({ worthRetraining: false });
});

test('wrong and missing labels are found out of fold, and stay settled once checked', async () => {
  const { api, act, add } = freshService();
  const articles = corpus(240);
  articles[1].labels = [];
  articles[3].labels = ['并购'];
  await add('a.jsonl', articles, { split: 'train' });
  await api.train({ kind: 'linear' });
  const suspects = () => api.suspects({ tag: '并购' }).then((found) => found.sort((a, b) => a.key - b.key));
  expect(await suspects()).toEqual([
    { key: 2, tag: '并购', kind: 'missing' },
    { key: 4, tag: '并购', kind: 'wrong' },
  ]);
  await act([2, 4], { type: 'decide', tag: '并购', verdict: 'confirm' });
  await api.train({ kind: 'linear' });
  expect(await suspects()).toEqual([]);
});
