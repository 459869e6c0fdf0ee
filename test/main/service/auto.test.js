import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { readModel } from '../../../src/main/engine/model-file';
import { QUICK, corpus, withoutTags } from '../../support/corpus';
import { rss, serve } from '../../support/server';
import { PROGRAM_FOLDER, freshService, problem } from '../../support/workspace';

const quick = { settings: { budget: 'quick' } };

const crops = (count, seed) =>
  corpus(4 * count, seed)
    .filter(({ labels }) => labels.length === 0)
    .map((article) => ({ ...article, body: `${article.body} drought wheat harvest`, labels: ['crops'] }));

async function suggestionsFor({ api, file }, articles, model) {
  return (await api.predict({ file: file('asked.jsonl', withoutTags(articles)), model })).map(({ labels }) =>
    labels.toSorted(),
  );
}
const truthOf = (articles) => articles.map(({ labels }) => labels.toSorted());

test('the quick model is put to use first, and stays if the training is cancelled', async () => {
  const { api, add, file, find, path } = freshService();
  await add('a.jsonl', corpus(200));
  await add('today.jsonl', withoutTags(corpus(8, 2)));
  const training = api.train({ settings: { epochs: 1000, patience: 1000 } });
  await expect.poll(async () => (await find('is:suggested')).length, { timeout: 60_000 }).toBe(6);
  expect(await api.jobs({})).toMatchObject([{ kind: 'train' }]);
  await api.cancel({ kind: 'train' });
  await expect(training).rejects.toMatchObject(problem('cancelled'));
  const [first, ...others] = await api.models({});
  expect([first, others]).toMatchObject([{ kind: 'auto', active: true, settings: { budget: 'quick' }, notes: [] }, []]);
  const files = [...readdirSync(path('library/models')), ...readdirSync(path('library/cache'))];
  expect(files.filter((name) => name.startsWith('auto') && !name.startsWith(first.id))).toEqual([]);

  const asked = file('asked.jsonl', withoutTags(corpus(8, 3)));
  const { id } = await api.train(quick);
  expect(await api.predict({ file: asked, model: id })).toEqual(await api.predict({ file: asked, model: first.id }));
});

test('an exported model holds nothing of single articles, and shows its own figures', async () => {
  const { api, add, path } = freshService();
  // Three tags in ten are wrong, or every form of the model would score the same.
  const noisy = corpus(300).map((article, i, all) =>
    i % 10 < 3 ? { ...article, labels: all[(i + 1) % 300].labels } : article,
  );
  await add('a.jsonl', noisy.slice(60), { split: 'train' });
  await add('test.jsonl', noisy.slice(0, 60), { split: 'test' });
  const { id, worth } = await api.train(quick);
  expect(Object.keys(worth)).toEqual(expect.arrayContaining(['words', 'labelGraph', 'neighbours']));
  const { file } = await api.exportModel({ file: path('m.tagwire') });
  const isPrivate = (name) => name.includes('neighbours');
  expect(Object.keys(readModel(path(`library/models/${id}.tagwire`)).arrays).some(isPrivate)).toBe(true);
  const { manifest, vocabulary, arrays } = readModel(file);
  expect([vocabulary, Object.keys(arrays).filter(isPrivate), manifest.worth.neighbours]).toEqual([[], [], undefined]);
  const { microF1, macroF1 } = await api.evaluate({ model: file });
  expect(manifest.metrics).toMatchObject({ articles: 60, microF1, macroF1 });
});

test.each(['auto-d40bd1', 'auto-d40bd1.yardstick'])(
  'the released %s learns a new tag, and keeps the old ones',
  async (name) => {
    const service = freshService();
    const { api, add } = service;
    let { id } = await api.importModel({
      file: join(import.meta.dirname, `../../fixtures/format-3/models/${name}.tagwire`),
    });
    const asked = [...corpus(16, 5), ...crops(4, 6)];
    for (const seed of [3, 4]) {
      await add(
        `${seed}.jsonl`,
        [...crops(8, seed), ...corpus(24, 10 + seed).filter(({ labels }) => !labels.includes('并购'))],
        { split: 'train' },
      );
      ({ id } = await api.train({ from: id }));
      const [suggested, truth] = [await suggestionsFor(service, asked), truthOf(asked)];
      expect(truth.filter((tags, i) => tags.join() !== suggested[i].join()).length).toBeLessThanOrEqual(2);
      expect(suggested.flat()).toEqual(expect.arrayContaining(['并购', 'crops', 'earnings']));
    }
  },
);

test.each([
  ['auto', { ...QUICK, epochs: 6 }],
  ['fmlg', QUICK],
  ['linear', {}],
])('a colleague fine-tunes a shared %s model on a new tag, and it keeps the old ones', async (kind, settings) => {
  const [mine, theirs] = [freshService(), freshService()];
  await mine.add('a.jsonl', corpus(160));
  await mine.api.train({ kind, settings });
  expect((await mine.api.models({}))[0]).toMatchObject({ kind, active: true });
  await expect(mine.api.train({ from: (await mine.api.overview({})).activeModel })).rejects.toMatchObject(
    problem('nothingNew'),
  );
  await mine.api.saveTag({ tag: 'earnings', rename: 'results' });
  const { file } = await mine.api.exportModel({ file: mine.path('shared.tagwire') });
  const renamed = (articles) =>
    articles.map((article) => ({
      ...article,
      labels: article.labels.map((tag) => tag.replace('earnings', 'results')),
    }));

  const parent = await theirs.api.importModel({ file });
  await theirs.add(
    'b.jsonl',
    [...crops(12, 3), ...renamed(corpus(60, 4)).filter(({ labels }) => !labels.includes('并购'))],
    { split: 'train' },
  );
  expect(await theirs.api.train({ from: parent.id })).toMatchObject({ kind, parent: parent.id, active: true });
  const asked = [...renamed(corpus(16, 5)), ...crops(4, 6)];
  const [suggested, truth] = [await suggestionsFor(theirs, asked), truthOf(asked)];
  const wrong = truth.flatMap((tags, i) =>
    tags.join() === suggested[i].join() ? [] : `${suggested[i].join()} for ${tags.join()}`,
  );
  expect(wrong.length, wrong.join('; ')).toBeLessThanOrEqual(2);
  expect(suggested.flat()).toEqual(expect.arrayContaining(['并购', 'crops', 'results']));
});

test('an exported model does not name a deleted tag, and a damaged one is not imported', async () => {
  const service = freshService();
  const { api, add, path, file } = service;
  await add('a.jsonl', corpus(80));
  await api.train({ kind: 'linear' });
  await api.deleteTag({ tag: 'debt, rated' });
  await api.exportModel({ file: path('m.tagwire') });
  expect(gunzipSync(readFileSync(path('m.tagwire'))).toString()).not.toContain('debt, rated');
  expect(await suggestionsFor(service, corpus(4, 2), path('m.tagwire'))).toEqual([['earnings'], ['并购'], [], []]);
  await expect(api.importModel({ file: file('bad.tagwire', 'text') })).rejects.toMatchObject(problem('modelDamaged'));
  expect(await api.models({})).toHaveLength(1);
});

test('a retraining that does worse leaves the active model in use, and any model can be brought back', async () => {
  const { api, add } = freshService();
  await add('a.jsonl', corpus(200));
  const first = await api.train(quick);
  const poor = await api.train({
    kind: 'fmlg',
    settings: { ...QUICK, epochs: 1, learningRate: 1e-7 },
    unlessWorse: true,
  });
  expect(poor).toMatchObject({ active: false, notes: [{ code: 'keptActiveModel' }] });
  expect((await api.overview({})).activeModel).toBe(first.id);
  expect(await api.train({ ...quick, unlessWorse: true })).toMatchObject({ active: true });
  await api.activateModel({ model: first.id });
  expect((await api.overview({})).activeModel).toBe(first.id);
});

test('a new tag finds candidates by its description, and five examples give suggestions', async () => {
  const { api, add, act, find } = freshService();
  await add('a.jsonl', corpus(160));
  await add('today.jsonl', withoutTags([...corpus(40, 2), ...crops(10, 3)]));
  await api.saveTag({ tag: 'Agriculture', description: 'The wheat harvest, and any drought' });
  const picks = (await api.queue({ tag: 'Agriculture', size: 20 }))
    .filter(({ reason }) => reason === 'aimed')
    .map(({ key }) => key);
  expect(new Set(picks)).toEqual(new Set(await api.search({ query: 'wheat' })));
  await act(
    picks.filter((_, i) => i % 2),
    { type: 'decide', tag: 'Agriculture', verdict: 'confirm' },
  );
  await api.train(quick);
  const found = await find('tag:Agriculture is:suggested');
  expect(found.map(({ body }) => body.includes('wheat'))).toEqual([true, true, true, true, true]);
});

test('an article in a language that the model has not learned gets no tag from its figures', async () => {
  const { api, add, file } = freshService();
  const english = corpus(160).filter(({ title }) => /^[a-z]/.test(title));
  const figures = '12.5 1,340 2026 87% 4.75 120';
  await add(
    'a.jsonl',
    english.map((own) => (own.labels.includes('earnings') ? { ...own, body: `${own.body} ${figures}` } : own)),
  );
  const asked = file('asked.jsonl', [
    { title: '台风今晚登陆', body: `阵风 ${figures}` },
    { title: 'quarter profit', body: `revenue margin 增长 ${figures}` },
  ]);
  for (const options of [{ kind: 'linear' }, { settings: { budget: 'quick' } }]) {
    await api.train(options);
    expect((await api.predict({ file: asked })).map(({ labels }) => labels)).toEqual([[], ['earnings']]);
  }
});

test('a first feed is tagged by the starter for each article’s language, and sport is left alone', async () => {
  const items = [
    'Quillmere Foods declares $0.25 quarterly dividend',
    '霁禾集团将其持有的500万股股份质押给银行',
    'Late penalty sends the visitors through to the cup final',
  ].map((title, i) => ({ guid: String(i), title }));
  const web = await serve({ '/feed': rss(items) });
  onTestFinished(web.close);
  const { api, find } = freshService(undefined, {
    proxyFor: () => '',
    starterFolder: join(PROGRAM_FOLDER, '../../resources/models'),
  });
  await api.addFeed({ url: web.url('/feed') });
  const tagsOf = async () =>
    (await find())
      .toSorted((a, b) => a.id.localeCompare(b.id))
      .map(({ suggested }) => suggested.map(({ name }) => name));
  expect(await tagsOf()).toEqual([['Dividend'], ['质押'], []]);
  await api.stopUsingModel({});
  await api.refreshFeeds({});
  expect(await tagsOf()).toEqual([[], [], []]);
});
