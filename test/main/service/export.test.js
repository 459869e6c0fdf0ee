import { readFileSync, readdirSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { corpus, withoutTags } from '../../support/corpus';
import { freshService, problem } from '../../support/workspace';

const awkward = fc.string({ unit: fc.constantFrom(...'=+-@\'",;|[]\n\t a并'.split('')), minLength: 1, maxLength: 8 });
const AWKWARD = fc
  .sample(fc.record({ title: awkward, body: awkward, labels: fc.array(awkward, { maxLength: 2 }) }), {
    seed: 1,
    numRuns: 60,
  })
  .with(0, { title: 'Long \u0001 _x000D_', body: '很长 😀 '.repeat(9000).trim(), analyst_note: '=Mine' })
  .map((article, i) => ({ ...article, id: `=${i}`, published: '2026-01-02T03:04:05Z' }));

const lasting = (articles) => articles.map(({ key: _key, split: _split, suggested: _suggested, ...rest }) => rest);

test.each(['out.csv', 'out.jsonl', 'out.csv.gz', 'out.jsonl.gz', 'out.xlsx'])(
  '%s imports back the same, and suggestions stay suggestions',
  async (name) => {
    const { api, add, find, path } = freshService();
    await add('tagged.jsonl', corpus(40));
    await api.train({ kind: 'linear' });
    await add('new.jsonl', withoutTags(corpus(8, 2)));
    await add('awkward.jsonl', AWKWARD);
    const [{ key, suggested }] = await find('is:suggested is:unreviewed');
    await api.act({ target: { keys: [key] }, action: { type: 'decide', tag: suggested[0].name, verdict: 'reject' } });
    expect(await api.exportArticles({ file: path(name) })).toMatchObject({ articles: 108 });

    expect(await api.importFiles({ files: [path(name)] })).toMatchObject({ added: 0, updated: 0, unchanged: 108 });
    const other = freshService();
    await other.api.importFiles({ files: [path(name)] });
    expect(lasting(await other.find())).toEqual(lasting(await find()));
  },
);

test('a CSV export opens as UTF-8, and no cell starts a formula', async () => {
  const { api, add, path } = freshService();
  await add('awkward.jsonl', AWKWARD);
  await api.exportArticles({ file: path('out.csv') });
  const text = readFileSync(path('out.csv'), 'utf8');
  expect(text[0]).toBe('\uFEFF');
  expect(
    parse(text)
      .flat()
      .filter((cell) => /^\s*[=+\-@]/.test(cell)),
  ).toEqual([]);
});

test('an export that cannot be written says why and leaves nothing', async () => {
  const { api, path } = freshService();
  await expect(api.exportArticles({ file: path('out.exe') })).rejects.toMatchObject(problem('formatUnsupported'));
  await expect(api.exportArticles({ file: path('nowhere/out.csv') })).rejects.toMatchObject(problem('fileUnwritable'));
  await expect(api.exportArticles({ file: path('nowhere/out.xlsx') })).rejects.toMatchObject(problem('fileUnwritable'));
  expect(readdirSync(path(''))).toEqual(['library']);
});
