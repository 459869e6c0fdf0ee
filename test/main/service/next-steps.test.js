import { expect, test } from 'vitest';
import { news, unread } from '../../support/news';
import { freshService } from '../../support/workspace';

const PATIENTLY = { timeout: 90_000 };

/** A library whose tags have only their names. */
async function untaught(stories, names) {
  const service = freshService(undefined, { scheduled: true });
  const { api, add } = service;
  await add('news.jsonl', unread(stories));
  await api.addTags({ tags: names.map((name) => ({ name })) });
  const estimateOf = async (tag) => (await api.estimateQuality({})).tagEstimates.find(({ name }) => name === tag);
  await expect.poll(() => estimateOf(names.at(-1)), PATIENTLY).toMatchObject({ checkable: 12 });
  await expect.poll(() => api.backlog({}), PATIENTLY).toMatchObject({ articles: 0 });
  return { ...service, estimateOf, suggested: (tag) => api.search({ query: `is:suggested tag:${tag}` }) };
}

test('spot checks ask about an event once, and count it once', async () => {
  const { api, act, estimateOf, suggested } = await untaught(news(400), ['Gold']);
  const event = (await suggested('Gold')).slice(6);
  expect(event.length).toBeGreaterThan(12);
  await api.joinEvents({ keys: event });
  const inEvent = (keys) => keys.filter((key) => event.includes(key));

  // Seven suggestions are drawn, and no more than seven events have one.
  const keys = await api.startSpotCheck({ tag: 'Gold' });
  expect([keys.length, inEvent(keys).length]).toEqual([12, 1]);
  await act(keys, { type: 'decide', tag: 'Gold', verdict: 'confirm' });
  expect(await estimateOf('Gold')).toMatchObject({ checked: 12 });
  expect(inEvent(await api.storiesBetween({ tag: 'Gold', other: 'Gold' }))).toEqual([]);

  await api.joinEvents({ keys: keys.slice(0, 3) });
  expect(await estimateOf('Gold')).toMatchObject({ checked: 10 });
});

test('an untaught tag is to be fixed only once answers show a fault, and rejections are a verdict', async () => {
  const stories = news(400).filter(({ topic }, i) => !['Gold', 'Earthquakes'].includes(topic) || i < 60);
  const { api, act, estimateOf, suggested } = await untaught(stories, ['Gold', 'Earthquakes', 'Shipping']);
  const fixOfShipping = async () => (await api.quality({})).fixes.find(({ tag }) => tag === 'Shipping');
  expect(await fixOfShipping()).toBeUndefined();
  const some = (await suggested('Shipping')).slice(0, 12);
  await act(some.slice(0, 8), { type: 'decide', tag: 'Shipping', verdict: 'confirm' });
  expect(await fixOfShipping()).toBeUndefined();
  await act(some.slice(8), { type: 'decide', tag: 'Shipping', verdict: 'reject' });
  expect(await fixOfShipping()).toEqual({ tag: 'Shipping', cause: 'oftenWrong', answered: 12, accepted: 8 });
  await api.undo({});
  await api.undo({});

  const keys = (await suggested('Shipping')).slice(0, 12);
  await act(keys, { type: 'decide', tag: 'Shipping', verdict: 'reject' });
  expect(await estimateOf('Shipping')).toMatchObject({ verdict: 'rejected', f1: null });
  expect((await api.quality({})).fixes[0]).toEqual({ tag: 'Shipping', cause: 'rejected', answered: 12, accepted: 0 });
  await api.undo({});
  expect(await estimateOf('Shipping')).toMatchObject({ verdict: 'notMeasured' });
});
