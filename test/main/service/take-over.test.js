import { expect, test } from 'vitest';
import { QUICK, TAGS, corpus, withoutTags } from '../../support/corpus';
import { freshService } from '../../support/workspace';

const AUTO = { settings: { budget: 'quick' }, cautiously: true };
const LINEAR = { kind: 'linear', cautiously: true };

const outcome = ({ active, notes }) => active || notes.at(-1).code;

test('a kind that needs reviews does not take over from a model that was only taught', async () => {
  const { api, add, act, find } = freshService();
  const articles = corpus(80);
  await add('news.jsonl', withoutTags(articles));
  await api.addTags({ tags: TAGS.map((name) => ({ name })) });
  const keyOf = new Map((await find()).map(({ id, key }) => [id, key]));
  const teach = (tag) =>
    act(articles.flatMap(({ id, labels }) => (labels.includes(tag) ? keyOf.get(id) : [])).slice(0, 10), {
      type: 'decide',
      tag,
      verdict: 'confirm',
    });
  await teach(TAGS[0]);
  const { id } = await api.train(AUTO);
  expect((await api.train(LINEAR)).notes.at(-1)).toEqual({ code: 'keptForItsTags', values: { lost: 2, tags: 3 } });
  await teach(TAGS[1]);
  expect(outcome(await api.train(LINEAR))).toBe('keptUnproven');
  expect(await api.overview({})).toMatchObject({ activeModel: id, learning: 'on' });
  // As on the command line.
  expect(outcome(await api.train({ kind: 'linear' }))).toBe(true);
});

test('with reviews enough, another kind takes over unless it is clearly worse', async () => {
  const { api, add } = freshService();
  await add('tagged.jsonl', corpus(300));
  await api.train(AUTO);
  const poor = { kind: 'caml', settings: { epochs: 1, vectorSize: QUICK.vectorSize, learningRate: 1e-7 } };
  expect(outcome(await api.train({ ...poor, cautiously: true }))).toBe('keptActiveModel');
  expect(outcome(await api.train(LINEAR))).toBe(true);
});
