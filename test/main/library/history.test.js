import fc from 'fast-check';
import { expect, test } from 'vitest';
import { History } from '../../../src/main/library/db/history';
import { applyAction } from '../../../src/main/library/triage/actions';
import { listRules, saveRule } from '../../../src/main/library/triage/rules';
import { deleteTag, mergeTags, saveTag } from '../../../src/main/library/triage/tag-editing';
import { findTag, listTags, resolveTag } from '../../../src/main/library/triage/tags';
import { confirmations, imported, keyOf, openedLibrary, reading, row } from '../../support/libraries';
import { problem } from '../../support/workspace';

const FILE = [row('a', ['Macro']), row('b', ['Macro']), row('c', ['Rates'])];

async function tagged() {
  const library = openedLibrary();
  const history = new History(library);
  await imported(library, FILE);
  const record = (change, ...args) => history.record({ kind: 'tag' }, () => change(library, ...args));
  return {
    library,
    history,
    record,
    act: (ids, action) =>
      record(
        applyAction,
        ids.map((id) => keyOf(library, id)),
        action,
      ),
    add: (id, ...tags) => imported(library, [row(id, tags)], `${id}.jsonl`),
    expectTags: (expected) => expect(confirmations(library)).toEqual(expected),
  };
}

const decide = (tag, verdict) => ({ type: 'decide', tag, verdict });

test('a deleted tag comes back whole, joined with the one that took its name, and a redo parts them', async () => {
  const { library, history, record, add, expectTags } = await tagged();
  record(saveTag, 'Macro', { color: 'red' });
  record(saveRule, { tag: 'Macro', query: 'inflation' });
  record(deleteTag, 'Macro');
  await add('d', 'macro');
  saveRule(library, { tag: 'macro', query: 'jobs' });
  for (let round = 0; round < 2; round++) {
    history.undo();
    expectTags({ Macro: ['a', 'b', 'd'], Rates: ['c'] });
    expect([listTags(library)[0].color, listRules(library).map(({ query }) => query)]).toEqual([
      'red',
      ['inflation', 'jobs'],
    ]);
    history.redo();
    expectTags({ macro: ['d'], Rates: ['c'] });
    expect(listRules(library)).toMatchObject([{ tag: 'macro', query: 'jobs' }]);
  }
});

test('when two tags are joined, the analyst’s decision stands over a file’s', async () => {
  const { library, history, record, act, expectTags } = await tagged();
  act(['a'], decide('Macro', 'reject'));
  record(deleteTag, 'Macro');
  await imported(library, FILE);
  history.undo();
  expectTags({ Macro: ['b'], Rates: ['c'] });
  history.redo();
  expectTags({ Macro: ['a', 'b'], Rates: ['c'] });
});

test('a deletion made again spares what was imported since, under a tag that old reviews do not deny', async () => {
  const { library, history, record, add, expectTags } = await tagged();
  record(deleteTag, 'Macro');
  history.undo();
  await add('d', 'Macro');
  history.redo();
  expectTags({ Macro: ['d'], Rates: ['c'] });
  expect(findTag(library, 'Macro')).toBeGreaterThan(library.value('SELECT max(reviewed_through) FROM articles'));
  history.undo();
  expectTags({ Macro: ['a', 'b', 'd'], Rates: ['c'] });
});

test('a rename is undone after another process took the old name, and a file used the new one', async () => {
  const { library, history, record, add, expectTags } = await tagged();
  record(saveTag, 'Macro', { rename: 'Economy' });
  saveRule(openedLibrary(library.folder), { tag: 'Macro', query: 'jobs' });
  await add('d', 'Macro');
  await add('e', 'Economy');
  history.undo();
  expect(await add('e', 'Economy')).toMatchObject({ unchanged: 1 });
  expectTags({ Macro: ['a', 'b', 'd', 'e'], Rates: ['c'] });
  history.redo();
  expectTags({ Economy: ['a', 'b', 'e'], Macro: ['d'], Rates: ['c'] });
});

test('an undone rename frees a name that nothing used', async () => {
  const { library, history, record } = await tagged();
  record(saveTag, 'Macro', { rename: 'Economy' });
  history.undo();
  expect(resolveTag(library, 'Economy')).toBeUndefined();
});

test.each([
  ['Macro', 'Rates', { Macro: ['a', 'b', 'e'], Rates: ['c', 'd'] }],
  ['Rates', 'Macro', { Macro: ['a', 'b', 'd'], Rates: ['c', 'e'] }],
])('a merge of %s into %s is undone and redone after both names were used', async (tag, into, parted) => {
  const { library, history, record, add, expectTags } = await tagged();
  record(mergeTags, tag, into);
  await add('d', into);
  saveRule(library, { tag, query: 'jobs' });
  await add('e', tag);
  history.undo();
  expectTags(parted);
  await add('f', into);
  history.redo();
  expectTags({ [into]: ['a', 'b', 'c', 'd', 'f'], [tag]: ['e'] });
});

test.each([
  ['Macro', 'Rates'],
  ['Rates', 'Macro'],
])('a merge of %s into %s, made again, takes in what was imported since', async (tag, into) => {
  const { history, record, add, expectTags } = await tagged();
  record(mergeTags, tag, into);
  history.undo();
  await add('d', tag);
  history.redo();
  expectTags({ [into]: ['a', 'b', 'c', 'd'] });
});

test('a new tag outlasts its undo once it is used, and its redo joins one of the same name', async () => {
  const { library, history, record, act, add } = await tagged();
  record(saveTag, 'Gold', {});
  saveRule(library, { tag: 'Gold', query: 'gold' });
  history.undo();
  expect(listRules(library)).toMatchObject([{ tag: 'Gold' }]);
  act(['a'], decide('Oil', 'confirm'));
  history.undo();
  await add('d', 'Oil');
  history.redo();
  expect(confirmations(library).Oil).toEqual(['a', 'd']);
});

test('a step is undone for the articles that are left', async () => {
  const { library, history, record, act, expectTags } = await tagged();
  const failing = await reading(library, [row('gone')]);
  act(['gone', 'c'], decide('Macro', 'confirm'));
  record(deleteTag, 'Macro');
  await failing.undo();
  history.undo();
  expectTags({ Macro: ['a', 'b', 'c'], Rates: ['c'] });
  history.undo();
  history.redo();
  expectTags({ Macro: ['a', 'b', 'c'], Rates: ['c'] });
});

test('an undo follows another process’s merge, and leaves its later decisions', async () => {
  const { library, history, act, expectTags } = await tagged();
  const other = openedLibrary(library.folder);
  act(['c'], decide('Rates', 'undecide'));
  act(['a'], decide('Oil', 'confirm'));
  other.write(() => applyAction(other, [keyOf(other, 'a')], decide('Oil', 'reject')));
  mergeTags(other, 'Rates', 'Macro');
  while (history.undo());
  expectTags({ Macro: ['a', 'b', 'c'], Oil: [] });
  expect(library.value('SELECT count(*) FROM decisions WHERE NOT confirmed')).toBe(1);
});

test('an undo that fails can be tried again', async () => {
  const { library, history, record, expectTags } = await tagged();
  record(deleteTag, 'Macro');
  library.run("CREATE TEMP TRIGGER refuse BEFORE INSERT ON main.decisions BEGIN SELECT raise(ABORT, 'no'); END");
  expect(history.undo).toThrow(expect.objectContaining(problem('cannotUndo')));
  library.run('DROP TRIGGER refuse');
  history.undo();
  expectTags({ Macro: ['a', 'b'], Rates: ['c'] });
});

test('amid imports and outside rules, no undo or redo fails, and none costs an article its tag for good', async () => {
  const library = openedLibrary();
  const name = fc.constantFrom('Macro', 'Rates', 'Economy');
  const kind = fc.constantFrom('delete', 'rename', 'merge', 'import', 'import', 'rule', 'undo', 'undo', 'redo');
  const bare = (own) =>
    own.column('SELECT external_id FROM articles WHERE id NOT IN (SELECT article_id FROM decisions)');
  const property = fc.asyncProperty(
    fc.array(fc.tuple(kind, name, name), { minLength: 6, maxLength: 14 }),
    async (run) => {
      const own = openedLibrary(library.folder);
      const history = new History(own);
      for (const table of ['articles', 'tags']) own.run(`DELETE FROM ${table}`);
      await imported(own, FILE);
      const edits = {
        delete: (tag) => deleteTag(own, tag),
        rename: (tag, rename) => saveTag(own, tag, { rename }),
        merge: (tag, into) => mergeTags(own, tag, into),
      };
      for (const [index, [step, tag, other]] of run.entries()) {
        if (step === 'import') await imported(own, [row(`n${index}`, [tag])], `${index}.jsonl`);
        else if (step === 'rule') saveRule(own, { tag, query: `jobs${index}` });
        else if (step in edits) {
          try {
            history.record({ kind: 'tag' }, () => edits[step](tag, other));
          } catch (error) {
            expect(['unknownTag', 'tagExists']).toContain(error.detail?.code);
          }
        } else history[step]();
        expect(own.column('SELECT key FROM tags WHERE key != lower(name)')).toEqual([]);
      }
      while (history.undo());
      expect(bare(own)).toEqual([]);
      expect(own.value('SELECT count(*) FROM rules')).toBe(run.filter(([step]) => step === 'rule').length);
      own.close();
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 80 });
});
