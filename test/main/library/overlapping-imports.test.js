import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Library } from '../../../src/main/library/db/library';
import { setSetting } from '../../../src/main/library/db/settings';
import { applyAction } from '../../../src/main/library/triage/actions';
import { deleteTag, mergeTags } from '../../../src/main/library/triage/tag-editing';
import { expiredArticles, removeExpired } from '../../../src/main/library/upkeep/retention';
import { articleIds, confirmations, imported, keyOf, openedLibrary, reading, row } from '../../support/libraries';
import { PROGRAM_FOLDER, workspace } from '../../support/workspace';

const OLD = { published: Date.parse('1987-03-02') };
const STAR = { type: 'mark', mark: 'starred', on: true };
const STORY = {
  title: 'Quillmere to buy Harrowfen',
  body: 'The offer is in cash, and is expected to close in spring.',
};

const tagwire = (library, ...args) =>
  JSON.parse(
    execFileSync(process.execPath, [join(PROGRAM_FOLDER, 'cli.js'), '--library', library.folder, '--json', ...args]),
  );

const act = (library, id, action) => library.write(() => applyAction(library, [keyOf(library, id)], action));

function expire(library, keys = expiredArticles(library, 30)) {
  setSetting(library, 'retentionDays', '30');
  return removeExpired(library, keys);
}

test('retention in another process spares what an import has added or is about to tag', async () => {
  const library = openedLibrary();
  await imported(library, [row('stored', undefined, OLD), row('spent', undefined, OLD)]);
  const importer = await reading(library, [row('stored', ['oil'], OLD), row('new', ['oil'], OLD)]);
  // The command removes nothing without a backup, and no backup is made during an import.
  vi.stubEnv('TAGWIRE_WAIT_SECONDS', '1');
  onTestFinished(() => vi.unstubAllEnvs());
  expect(tagwire(library, 'retention', '30')).toMatchObject({ days: 30, removed: 0 });
  expect(await expire(openedLibrary(library.folder))).toBe(1);
  await importer.finish();
  expect(confirmations(library)).toEqual({ oil: ['new', 'stored'] });
});

test('retention spares an article that gains work or an import after it was listed', async () => {
  const library = openedLibrary();
  const ids = ['decided', 'held', 'noted', 'spent', 'starred'];
  await imported(
    library,
    ids.map((id) => row(id, undefined, OLD)),
  );
  const listed = expiredArticles(library, 30);
  act(library, 'decided', { type: 'decide', tag: 'oil', verdict: 'confirm' });
  act(library, 'noted', { type: 'note', text: 'Mine' });
  act(library, 'starred', STAR);
  const importer = await reading(library, [row('held', undefined, OLD)]);
  expect([listed.length, await expire(library, listed)]).toEqual([5, 1]);
  await importer.undo();
  await expire(library);
  expect(articleIds(library)).toEqual(['decided', 'noted', 'starred']);
});

test('a dead import does not hold retention back', async () => {
  const library = openedLibrary();
  await imported(library, [row('a', undefined, OLD)]);
  library.run('INSERT INTO running_imports SELECT import_id FROM articles');
  expect(await expire(library)).toBe(1);
});

test('a failed import leaves the articles that another process has imported meanwhile', async () => {
  const library = openedLibrary();
  const failing = await reading(library, [row('a'), row('b'), row('own')]);
  tagwire(library, 'import', workspace().file('a.jsonl', [row('a'), row('b')]));
  await failing.undo();
  expect(articleIds(library)).toEqual(['a', 'b']);
});

test('an article handed over by a failed import counts as added, and takes on its story’s work', async () => {
  const library = openedLibrary();
  await imported(library, [row('first', undefined, STORY)], 'wire');
  act(library, 'first', STAR);
  const failing = await reading(library, [row('gone', undefined, STORY), row('copy', undefined, STORY)]);
  const other = await reading(library, [row('copy', undefined, STORY)]);
  await failing.undo();
  expect(await other.finish()).toMatchObject({ added: 1 });
  expect(library.column('SELECT external_id FROM articles WHERE starred_at IS NOT NULL')).toEqual(['first', 'copy']);
});

test('failed imports do not keep later copies from their story', async () => {
  const library = openedLibrary();
  await imported(library, [row('first', undefined, STORY)], 'wire');
  const copy = [row('copy', undefined, { ...STORY, body: `${STORY.body} Reporting by the desk.` })];
  for (let attempt = 0; attempt < 4; attempt++) await (await reading(library, copy)).undo();
  await imported(library, copy);
  expect(library.value('SELECT count(DISTINCT story) FROM articles')).toBe(1);
});

test.each([
  ['merged', (library) => mergeTags(library, 'oil', 'energy'), { energy: ['a', 'b', 'c'] }],
  ['deleted', (library) => deleteTag(library, 'oil'), { energy: ['a'], oil: ['c'] }],
])('an import outlasts a tag that is %s while it is saved', async (_, change, expected) => {
  const library = openedLibrary();
  const importer = await reading(library, [row('a', ['energy']), row('b', ['oil']), row('c', ['oil'])]);
  await importer.finish(undefined, (fraction) => fraction === 2 / 3 && change(library));
  expect(confirmations(library)).toEqual(expected);
});

test('whichever overlapping imports fail, what was acknowledged stays, and nothing else', async () => {
  const ids = ['a', 'b', 'c', 'd'];
  const plan = fc.record({ ids: fc.subarray(ids, { minLength: 1 }), tagged: fc.boolean(), fails: fc.boolean() });
  const turns = fc.shuffledSubarray([0, 0, 1, 1, 2, 2, 'star'], { minLength: 7 });
  const { path } = workspace();
  const libraries = [0, 1, 2].map(() => openedLibrary(path('library')));
  const [library] = libraries;
  const property = fc.asyncProperty(fc.tuple(plan, plan, plan), turns, async (plans, order) => {
    library.run('DELETE FROM articles');
    const importers = [];
    const endings = [];
    const kept = new Set();
    for (const turn of order) {
      if (turn === 'star') {
        if (!keyOf(library, 'a')) continue;
        act(library, 'a', STAR);
        kept.add('a');
        continue;
      }
      const { ids: own, tagged, fails } = plans[turn];
      const rows = own.map((id) => row(id, tagged ? ['oil'] : undefined));
      // Endings are not waited for, so that their transactions interleave too.
      if (importers[turn]) endings.push(fails ? importers[turn].undo() : importers[turn].finish());
      else importers[turn] = await reading(libraries[turn], rows);
      if (!fails) for (const id of own) kept.add(id);
    }
    await Promise.all(endings);
    const tagged = ids.filter((id) => plans.some((own) => own.tagged && !own.fails && own.ids.includes(id)));
    expect(articleIds(library)).toEqual(ids.filter((id) => kept.has(id)));
    expect(confirmations(library).oil ?? []).toEqual(tagged);
    expect(library.column('SELECT id FROM running_imports UNION SELECT import_id FROM held_articles')).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 80 });
});

test('running a broken-off import again gives its copies their story’s work', async () => {
  const library = openedLibrary();
  await imported(library, [row('first', undefined, STORY)], 'wire');
  act(library, 'first', STAR);
  const other = Library.open(library.folder);
  const broken = await reading(other, [row('copy', undefined, STORY)]);
  other.close();
  await expect(broken.finish()).rejects.toThrow(/not open/);
  await imported(library, [row('copy', undefined, STORY)]);
  expect(library.value('SELECT count(starred_at) FROM articles')).toBe(2);
});
