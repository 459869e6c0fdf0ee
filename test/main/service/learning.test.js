import { expect, test } from 'vitest';
import { readModel } from '../../../src/main/engine/model-file';
import { TOPIC_NAMES, f1Of, news, unread } from '../../support/news';
import { freshService } from '../../support/workspace';

const stories = news(300);
const quick = { settings: { budget: 'quick' } };
const soon = (ask) => expect.poll(ask, { timeout: 90_000 });
const reviewed = (articles) => articles.map(({ topic, ...article }) => ({ ...article, labels: topic ? [topic] : [] }));

function app() {
  const service = freshService(undefined, { scheduled: true });
  const { api, find } = service;
  const given = async (tag) => (await find(`tag:"${tag}"`)).map(({ id }) => id);
  const keysOf = async (topic) =>
    (await find()).filter(({ id }) => stories.find((own) => own.id === id)?.topic === topic).map(({ key }) => key);
  const active = async () => (await api.models({})).find((model) => model.active);
  return { ...service, given, keysOf, active };
}

test('a tag works once it is named, follows each decision, and keeps its threshold, all in one model', async () => {
  const { api, add, act, given, keysOf, active, path } = app();
  await add('a.jsonl', unread(stories));
  await api.addTags({ tags: [{ name: 'Gold' }, { name: 'Desk 7' }] });
  await soon(async () => f1Of(await given('Gold'), stories, 'Gold')).toBeGreaterThan(0.7);
  await api.setThreshold({ tag: 'Gold', shift: 16 });

  await act((await keysOf('Shipping')).slice(0, 6), { type: 'decide', tag: 'Desk 7', verdict: 'confirm' });
  await soon(async () => f1Of(await given('Desk 7'), stories, 'Shipping')).toBeGreaterThan(0.8);
  expect(await given('Gold')).toEqual([]);
  await api.undo({});
  await soon(async () => f1Of(await given('Desk 7'), stories, 'Shipping')).toBeLessThan(0.4);
  await api.undo({});
  await soon(async () => (await given('Gold')).length).toBeGreaterThan(15);
  expect(await api.models({})).toMatchObject([{ id: 'learning', active: true }]);

  await api.deleteTag({ tag: 'Gold' });
  const { manifest, arrays } = readModel((await api.exportModel({ file: path('m.tagwire') })).file);
  expect(manifest.labels.map(({ name }) => name).filter(Boolean)).toEqual(['Desk 7']);
  expect(Object.keys(arrays).some((name) => name.startsWith('general/'))).toBe(true);
  await api.deleteTag({ tag: 'Desk 7' });
  await soon(active).toBeUndefined();
});

test('learning builds on a trained model, and waits while one is chosen or it is off', async () => {
  const { api, add, given, active } = app();
  await api.setLearning({ on: false });
  await add('a.jsonl', [
    ...reviewed(news(200, { seed: 2 }).filter(({ topic }) => topic !== 'Shipping')),
    ...unread(stories),
  ]);
  const { id } = await api.train(quick);
  await api.addTags({ tags: [{ name: 'Shipping' }] });
  expect([(await active()).id, await given('Shipping')]).toEqual([id, []]);

  await api.setLearning({ on: true });
  await soon(async () =>
    f1Of(
      (await given('Shipping')).filter((own) => own.startsWith('en1')),
      stories,
      'Shipping',
    ),
  ).toBeGreaterThan(0.6);
  expect(await active()).toMatchObject({ id: 'learning', parent: id });
  expect(
    f1Of(
      (await given('Gold')).filter((own) => own.startsWith('en1')),
      stories,
      'Gold',
    ),
  ).toBeGreaterThan(0.9);

  await api.activateModel({ model: id });
  await api.addTags({ tags: [{ name: 'Football' }] });
  await new Promise((resolve) => setTimeout(resolve, 1500));
  expect([(await api.overview({})).learning, (await active()).id, await given('Shipping')]).toEqual(['pinned', id, []]);
});

test('the command line’s service learns only when asked, from names, and says what another kind leaves out', async () => {
  const { api, add, file } = freshService();
  await api.addTags({ tags: [{ name: 'Earthquakes' }] });
  expect(await api.models({})).toEqual([]);
  await api.train({});
  const asked = file('asked.jsonl', [
    { title: '云南发生5.2级地震，震源深度10千米' },
    { title: 'Late penalty wins the cup final' },
  ]);
  expect((await api.predict({ file: asked })).map(({ labels }) => labels)).toEqual([['Earthquakes'], []]);

  await add('a.jsonl', reviewed(stories.slice(0, 60).filter(({ topic }) => topic !== 'Earthquakes')));
  expect((await api.train({ kind: 'linear' })).notes).toMatchObject([
    { code: 'tagsNotLearned', values: { tags: 'Earthquakes' } },
  ]);
});

test('a small library learns from every review, and rejecting one tag in bulk leaves the others alone', async () => {
  const { api, add, act, find } = freshService();
  await add('a.jsonl', [...reviewed(news(150, { seed: 2 })), ...unread(stories)]);
  const { metrics } = await api.train(quick);
  const tested = (await find('is:test')).length;
  expect([metrics.articles, (await api.evaluate({})).articles, tested > 10]).toEqual([tested, tested, true]);
  expect(metrics.labels.reduce((sum, { trainCount }) => sum + trainCount, 0)).toBeGreaterThan(0.8 * 60);

  const results = () => api.search({ query: 'tag:Results is:unreviewed' });
  const before = await results();
  expect(before.length).toBeGreaterThanOrEqual(27);
  await act(before, { type: 'decide', tag: 'Gold', verdict: 'reject' });
  await api.train(quick);
  expect(await results()).toEqual(before);
});

test('teaching a tag asks about unlike stories, and the next page is better', async () => {
  const { api, add } = freshService();
  // Four hours apart, so that each is an event of its own.
  const dated = stories.map((story, i) => ({
    ...story,
    published: new Date(Date.UTC(2026, 0, 1, 4 * i)).toISOString(),
  }));
  await add('a.jsonl', unread([...dated, ...dated.map((story) => ({ ...story, id: `copy-${story.id}` }))]));
  await api.addTags({
    tags: [
      { name: 'Desk 7', description: 'museum, football, cinema, port' },
      ...TOPIC_NAMES.slice(0, 2).map((name) => ({ name })),
    ],
  });
  async function page() {
    const lesson = await api.lesson({ tag: 'Desk 7', size: 10 });
    const shown = await api.articles({ keys: lesson.stories.map(({ key }) => key) });
    expect(new Set(shown.map(({ body }) => body)).size).toBe(10);
    const isRight = ({ body }) => stories.find((own) => own.body === body).topic === 'Shipping';
    const [right, wrong] = [true, false].map((side) =>
      shown.filter((own) => isRight(own) === side).map(({ key }) => key),
    );
    await api.teach({ tag: 'Desk 7', right, wrong });
    return { ...lesson, right: right.length };
  }
  const [first, second, third] = [await page(), await page(), await page()];
  expect(second.right).toBeGreaterThan(first.right);
  expect(third).toMatchObject({ examples: first.right + second.right });
  // Six stories come a day, and a tenth of them are on the topic.
  expect(third.aDay).toBeGreaterThan(0.3);
  expect(third.aDay).toBeLessThan(1.2);
  expect(await api.undo({})).toMatchObject({ kind: 'decide', stories: 10 });
});
