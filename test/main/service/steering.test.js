import { expect, test } from 'vitest';
import { freshService, problem } from '../../support/workspace';

const TITLES = [
  'Crude oil rises as OPEC cuts output',
  'Palm oil exports fall in Malaysia',
  'Oil painting sells at auction',
  'Weekly horoscope',
];

async function library() {
  const service = freshService();
  await service.add(
    'a.jsonl',
    TITLES.map((title) => ({ title })),
  );
  const titles = async (query) => (await service.find(query)).map(({ title }) => title.split(' ')[0]).sort();
  return { ...service, titles };
}

test('a tag’s queries hold back both a model’s suggestions and a rule’s', async () => {
  const { api, titles } = await library();
  await api.saveTag({ tag: 'Oil' });
  await api.train({});
  await api.setThreshold({ tag: 'Oil', shift: -16 });
  await api.saveRule({ tag: 'Oil', query: 'painting' });
  expect(await titles('tag:Oil')).toEqual(['Crude', 'Oil', 'Palm', 'Weekly']);
  await api.saveTag({ tag: 'Oil', mustMatch: 'oil', mustNotMatch: '"palm oil" OR auction' });
  expect(await titles('tag:Oil')).toEqual(['Crude']);
  await api.undo({});
  expect(await titles('tag:Oil')).toHaveLength(4);
  await expect(api.saveTag({ tag: 'Oil', mustNotMatch: 'palm -(tag:Oil)' })).rejects.toMatchObject(
    problem('termNotAllowed'),
  );
});

test('rules mute, archive and star, yield to the analyst, and take back only what they did', async () => {
  const { api, add, act, find, titles } = await library();
  const keyOf = async (word) => (await find(word))[0].key;
  await act(await keyOf('palm'), { type: 'mark', mark: 'archived', on: true });
  await api.saveRule({ mark: 'star', query: 'opec' });
  await api.saveRule({ mark: 'mute', query: 'horoscope' });
  await api.saveRule({ mark: 'archive', query: 'oil OR horoscope' });
  await add('b.jsonl', [{ title: 'Daily horoscope' }]);
  expect([await titles('is:starred'), await titles('is:archived'), await titles('is:read')]).toEqual([
    ['Crude'],
    ['Daily', 'Oil', 'Palm', 'Weekly'],
    ['Daily', 'Weekly'],
  ]);

  await act(await keyOf('opec'), { type: 'mark', mark: 'starred', on: false });
  await api.saveRule({ mark: 'star', query: 'malaysia' });
  expect(await titles('is:starred')).toEqual(['Palm']);
  await api.deleteRule({ id: (await api.rules({})).find(({ mark }) => mark === 'archive').id });
  expect(await titles('is:archived')).toEqual(['Daily', 'Palm', 'Weekly']);
  await expect(api.saveRule({ mark: 'mute', query: 'is:unread' })).rejects.toMatchObject(problem('termNotAllowed'));
  await expect(api.saveRule({ query: 'oil' })).rejects.toMatchObject(problem('ruleNeedsOneEffect'));
});

test('deleting a tag names what searches for it, and points that at another tag or deletes it too', async () => {
  const { api } = await library();
  await api.addTags({ tags: [{ name: 'Oil' }, { name: 'Energy' }] });
  await api.saveView({ name: 'Morning', query: 'tag:Oil is:unread' });
  await api.saveRule({ mark: 'star', query: 'tag:oil opec' });
  expect((await api.tagUse({ tag: 'Oil' })).queries).toEqual([
    { kind: 'view', name: 'Morning' },
    { kind: 'rule', name: 'tag:oil opec' },
  ]);
  const queries = async () => [...(await api.savedViews({})), ...(await api.rules({}))].map(({ query }) => query);
  await api.deleteTag({ tag: 'Oil', queries: { use: 'Energy' } });
  expect(await queries()).toEqual(['tag:Energy is:unread', 'tag:Energy opec']);
  await api.deleteTag({ tag: 'Energy', queries: 'delete' });
  expect(await queries()).toEqual([]);
  await api.undo({});
  expect(await queries()).toHaveLength(2);
});

test('a review leaves undecided a tag that learning has just withdrawn, and an action that changes nothing says so', async () => {
  const { api, act, find } = await library();
  await api.addTags({ tags: [{ name: 'Oil' }, { name: 'Art' }] });
  const [{ key }] = await find('crude');
  await act(key, { type: 'review', tags: [], withdrawn: ['Oil'] });
  expect(await find('crude')).toMatchObject([{ reviewed: true, confirmed: [], undecided: ['Oil'] }]);
  const star = { type: 'mark', mark: 'starred', on: true };
  expect([await act(key, star), await act(key, star)]).toEqual([{ stories: 1 }, { stories: 0 }]);
});
