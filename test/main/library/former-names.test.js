import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Library } from '../../../src/main/library/db/library';
import { MIGRATIONS } from '../../../src/main/library/db/migrations';
import { saveRule } from '../../../src/main/library/triage/rules';
import { mergeTags, saveTag } from '../../../src/main/library/triage/tag-editing';
import { findTag, resolveTag } from '../../../src/main/library/triage/tags';
import { confirmations, imported, openedLibrary, row } from '../../support/libraries';
import { workspace } from '../../support/workspace';

const FILE = [row('a', ['Macro']), row('b', ['Macro', 'Rates']), row('c', ['Rates'], { rejected: ['Macro'] })];

const rename = (library, tag, name) => saveTag(library, tag, { rename: name });

async function renamed() {
  const library = openedLibrary();
  await imported(library, FILE);
  rename(library, 'Macro', 'Economy');
  return library;
}

test.each([
  ['a rule', (library) => saveRule(library, { tag: 'Macro', query: 'zzz' })],
  ['a new tag', (library) => saveTag(library, 'macro', {})],
  ['another tag', (library) => rename(library, 'Rates', 'Macro')],
  ['a swap', (library) => [rename(library, 'Rates', 'Macro'), rename(library, 'Economy', 'Rates')]],
  ['a tag that is renamed in turn', (library) => rename(library, 'Macro', 'Policy')],
  ['a tag that is merged away', (library) => [saveTag(library, 'Macro', {}), mergeTags(library, 'Macro', 'Rates')]],
])('the same file changes nothing after its tag’s former name is taken by %s', async (_, take) => {
  const library = await renamed();
  take(library);
  const before = confirmations(library);
  for (const name of ['a.jsonl', 'copy.jsonl'])
    expect(await imported(library, FILE, name)).toMatchObject({ updated: 0 });
  expect(confirmations(library)).toEqual(before);
});

test('a file can still give the new tag, and take the renamed one away', async () => {
  const library = await renamed();
  saveTag(library, 'Macro', {});
  await imported(library, [row('a', ['Economy', 'Macro']), row('b', ['Rates']), row('d', ['Macro'])]);
  expect(confirmations(library)).toEqual({ Economy: ['a'], Macro: ['a', 'd'], Rates: ['b', 'c'] });
});

test('no run of renames, merges and new tags lets the same file take a confirmation away', async () => {
  const library = openedLibrary();
  const name = fc.constantFrom('Macro', 'Rates', 'Economy', 'Policy');
  const confirmed = () => library.column("SELECT article_id || ' ' || tag_id FROM decisions WHERE confirmed");
  const steps = fc.array(fc.tuple(fc.constantFrom('change', 'change', 'create', 'import'), name, name), {
    minLength: 4,
  });
  const property = fc.asyncProperty(steps, async (run) => {
    for (const table of ['articles', 'tags']) library.run(`DELETE FROM ${table}`);
    await imported(library, FILE);
    for (const [step, tag, other] of [...run, ['import']]) {
      if (step === 'import') {
        const before = confirmed();
        await imported(library, FILE);
        expect(confirmed()).toEqual(expect.arrayContaining(before));
      } else if (step === 'create') saveTag(library, tag, {});
      else if (findTag(library, tag)) (findTag(library, other) ? mergeTags : rename)(library, tag, other);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 80 });
});

test('an upgrade keeps former names', () => {
  const folder = workspace().path('library');
  const old = Library.open(folder, MIGRATIONS.slice(0, 3));
  old.db.exec(
    "INSERT INTO tags (name, key) VALUES ('Economy', 'economy'); INSERT INTO former_names VALUES ('macro', 1)",
  );
  old.close();
  expect(resolveTag(openedLibrary(folder), 'Macro')).toBe(1);
});
