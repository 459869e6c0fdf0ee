import { expect, onTestFinished, test } from 'vitest';
import { writeTrainingData } from '../../../src/main/library/training/dataset';
import { Library } from '../../../src/main/library/db/library';
import { bindPartlyDecided } from '../../../src/main/library/training/splits';
import { requireTag } from '../../../src/main/library/triage/tags';
import { replaceSuggestions } from '../../../src/main/library/models/suggestions';
import { readDataset } from '../../../src/main/ml/dataset-file';
import { Cell } from '../../../src/shared/examples';
import { corpus } from '../../support/corpus';
import { freshService, workspace } from '../../support/workspace';

function trainingData(library) {
  const file = workspace().path('articles');
  writeTrainingData(library, file);
  return readDataset(file);
}

function setUp() {
  const service = freshService();
  const library = Library.open(service.path('library'));
  onTestFinished(() => library.close());
  const cells = () =>
    Object.fromEntries(trainingData(library).train.map((example) => [example.title, [...example.cells]]));
  return { ...service, library, cells };
}

const { positive, negative, undecided } = Cell;

test('a review covers the tags that the library had when the import ended, and no later ones', async () => {
  const { add, cells } = setUp();
  const first = [
    { title: 'a', labels: ['x'] },
    { title: 'b', labels: ['y'] },
  ];
  await add('first.jsonl', first);
  await add('second.jsonl', [{ title: 'c', labels: ['z'] }]);
  await add('first.jsonl', first);
  expect(cells()).toEqual({
    a: [positive, negative, undecided],
    b: [negative, positive, undecided],
    c: [negative, negative, positive],
  });
});

test('only decisions train, and a partly decided article stays in training', async () => {
  const { api, add, find, library, cells } = setUp();
  await add('a.jsonl', [{ title: 'a', labels: ['x', 'y'] }, { title: 'partly' }, { title: 'suggested' }]);
  const [[partly], [suggested]] = [await find('partly'), await find('suggested')];
  for (const { key } of [partly, suggested])
    replaceSuggestions(library, {
      key,
      model: 'm',
      nearMisses: [],
      suggested: [{ tag: requireTag(library, 'x'), confidence: 0.9 }],
    });
  await api.act({ target: { keys: [partly.key] }, action: { type: 'decide', tag: 'y', verdict: 'reject' } });
  bindPartlyDecided(library);
  expect(cells()).toEqual({ a: [positive, positive], partly: [undecided, negative] });
  expect(trainingData(library).unlabelled).toMatchObject([{ title: 'suggested' }]);
  await api.act({ target: { keys: [partly.key] }, action: { type: 'review' } });
  expect(await find('partly')).toMatchObject([{ split: 'train', confirmed: ['x'], suggested: [] }]);
});

test('splits are 70/15/15 for each tag, last, and keep rare tags and copies together', async () => {
  const { add, find } = setUp();
  const rare = Array.from({ length: 5 }, (_, i) => ({ id: `rare${i}`, title: `rare ${i}`, labels: ['rare'] }));
  await add('a.jsonl', [...corpus(400), ...rare]);
  for (const query of ['', 'tag:earnings', 'tag:并购']) {
    const share = async (split) => (await find(`${query} is:${split}`)).length / (await find(query)).length;
    expect([await share('valid'), await share('test')]).toEqual([expect.closeTo(0.15, 1.5), expect.closeTo(0.15, 1.5)]);
  }
  expect(await find('tag:rare is:train')).toHaveLength(5);

  const before = new Map((await find()).map(({ id, split }) => [id, split]));
  const copies = corpus(100).map((article) => ({
    ...article,
    id: `copy of ${article.id}`,
    title: `${article.title.toUpperCase()}!`,
  }));
  await add('b.jsonl', [...corpus(200, 2), ...copies]);
  const known = (await find()).filter(({ id }) => !id.startsWith('s2'));
  expect(known).toHaveLength(505);
  for (const { id, split } of known) expect(split).toBe(before.get(id.replace('copy of ', '')));
});

test('reviews after an import with given splits are dealt in the usual shares', async () => {
  const { add, find } = setUp();
  await add('given.jsonl', corpus(400), { split: 'train' });
  await add('later.jsonl', corpus(80, 2));
  expect((await find('source:later is:train')).length).toBeGreaterThanOrEqual(52);
});

test('a test article’s text reaches training in no form', async () => {
  const { add, library } = setUp();
  await add('train.jsonl', corpus(8), { split: 'train' });
  await add('test.jsonl', [{ id: 't', title: 'held back', labels: ['only in test'] }, { title: 'blank' }], {
    split: 'test',
  });
  await add('new.jsonl', [{ id: 'n', title: 'Held back.' }, { title: 'fresh' }]);
  const { labels, testLabels, unlabelled, train } = trainingData(library);
  expect([train.length, unlabelled.map(({ title }) => title)]).toEqual([8, ['fresh']]);
  expect(testLabels).toEqual([...labels, 'only in test']);
});

test('the sample stops training once the analyst has articles of their own, and can be removed', async () => {
  const { api, add, library } = setUp();
  await api.importSample({ language: 'zh' });
  expect(trainingData(library).labels).toContain('产品召回');
  await api.train({ kind: 'linear' });
  await add('own.jsonl', corpus(40));
  expect(trainingData(library).labels).toHaveLength(3);
  await api.removeSample({});
  expect(await api.overview({})).toMatchObject({ articles: 40, hasSample: false, activeModel: null });
  expect(await api.tags({})).toHaveLength(3);
});
