import { expect, test } from 'vitest';
import { History } from '../../../src/main/library/db/history';
import { replaceSuggestions } from '../../../src/main/library/models/suggestions';
import { applyAction } from '../../../src/main/library/triage/actions';
import { getArticles } from '../../../src/main/library/triage/articles';
import { ensureTag } from '../../../src/main/library/triage/tags';
import { imported, openedLibrary, row } from '../../support/libraries';

async function desk(rows = [row('a')]) {
  const library = openedLibrary();
  await imported(library, rows);
  const history = new History(library);
  return {
    library,
    history,
    suggest: (key, tags) =>
      replaceSuggestions(library, {
        key,
        model: 'm',
        nearMisses: [],
        suggested: Object.entries(tags).map(([name, confidence]) => ({ tag: ensureTag(library, name), confidence })),
      }),
    act: (keys, action) => history.record({ kind: action.type }, () => applyAction(library, keys, action)),
    article: (key = 1) => getArticles(library, [key])[0],
  };
}

test('a review confirms from an even chance, and leaves a guess undecided on every copy', async () => {
  const story = { title: 'Quillmere to buy Harrowfen', body: 'The offer is in cash.' };
  const { history, suggest, act, article } = await desk([row('a', undefined, story), row('b', undefined, story)]);
  suggest(1, { deals: 0.5, sugar: 0.17 });
  const before = article();
  act([1], { type: 'review' });
  const reviewed = { reviewed: true, confirmed: ['deals'], rejected: [], undecided: ['sugar'], suggested: [] };
  expect([article(1), article(2)]).toMatchObject([reviewed, reviewed]);
  history.undo();
  expect(article()).toEqual(before);
  history.redo();
  act([1], { type: 'review' });
  expect(article()).toMatchObject(reviewed);

  suggest(1, { sugar: 0.8 });
  expect(article().suggested).toEqual([{ name: 'sugar', confidence: 0.8 }]);
  act([1], { type: 'decide', tag: 'sugar', verdict: 'reject' });
  expect(article()).toMatchObject({ rejected: ['sugar'], undecided: [], suggested: [] });
});

test('accepting all passes over guesses, unless a rule agrees, and rejecting all does not', async () => {
  const { library, suggest, act, article } = await desk();
  suggest(1, { deals: 0.9, sugar: 0.2, crude: 0.1 });
  library.run('INSERT INTO rule_matches VALUES (1, ?)', ensureTag(library, 'crude'));
  act([1], { type: 'answer', verdict: 'confirm', tags: ['deals', 'sugar', 'crude'] });
  expect(article()).toMatchObject({ confirmed: ['crude', 'deals'], suggested: [{ name: 'sugar' }] });
  act([1], { type: 'answer', verdict: 'reject' });
  expect(article().rejected).toEqual(['sugar']);
});

test('a review neither confirms nor denies what the model changed after the screen was drawn', async () => {
  const { suggest, act, article } = await desk();
  suggest(1, { withdrawn: 0.9 });
  suggest(1, { added: 0.9 });
  act([1], { type: 'review', tags: ['withdrawn'] });
  expect(article()).toMatchObject({ confirmed: [], undecided: ['added', 'withdrawn'] });
});

test('removing a tag from many stories rejects it only on those that have it', async () => {
  const { suggest, act, article, history } = await desk([row('a', ['crude']), row('b'), row('c'), row('d', ['gold'])]);
  suggest(2, { crude: 0.7 });
  act([1, 2, 3, 4], { type: 'remove', tag: 'crude' });
  expect([1, 2, 3, 4].map((key) => article(key).rejected)).toEqual([['crude'], ['crude'], [], []]);
  history.undo();
  expect(article(1).confirmed).toEqual(['crude']);
});
