import { rmSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { search } from '../../../src/main/library/search';
import { imported, openedLibrary, row } from '../../support/libraries';
import { corpus } from '../../support/corpus';
import { freshService } from '../../support/workspace';

test('counts equal what a search finds, after any change, a restart and damage to their cache', async () => {
  const { api, add, act, close, path } = freshService();
  // More than one block, with copies across the two.
  const articles = corpus(2100).map(({ labels, ...rest }, i) => ({
    ...rest,
    ...(i % 3 && { labels }),
    source: `s${i % 3}`,
  }));
  await add('a.jsonl', [
    ...articles,
    ...articles.slice(0, 40).map((own) => ({ ...own, labels: undefined, source: 'copies' })),
  ]);
  await api.saveCompany({ name: '集团', aliases: [], tickers: [] });
  await api.saveRule({ tag: 'Ruled', query: 'merger' });

  const stories = async (query) => (await api.stories({ query })).length;
  async function expectAlike(query) {
    expect(await api.counts({ queries: [query] })).toEqual([await stories(query)]);
    expect(await api.counts({ queries: [query], unit: 'events' })).toEqual([(await api.events({ query })).length]);
    const { tags, sources, companies } = await api.tallies({ query });
    for (const [field, tally] of Object.entries({ tag: tags, from: sources, company: companies }))
      for (const [name, count] of tally.slice(0, 2)) expect(count).toBe(await stories(`${field}:"${name}" (${query}`));
  }

  // prettier-ignore
  const term = fc.constantFrom(
    'is:unread', '-is:archived', 'is:untagged', 'is:suggested', 'is:unreviewed', 'is:watched', 'is:starred', 'tag:Ruled',
    '-confirmed:并购', 'from:s1', '-merger', 'OR', 'is:new', 'arrived:1h', '-arrived:1h',
  );
  const action = fc.constantFrom(
    ...['read', 'archived', 'starred'].map((mark) => ({ type: 'mark', mark, on: true })),
    { type: 'decide', tag: 'Ruled', verdict: 'reject' },
    { type: 'decide', tag: '并购', verdict: 'confirm' },
    { type: 'review' },
    { type: 'reopen' },
  );
  const keys = fc.array(fc.integer({ min: 1, max: 2140 }), { minLength: 20, maxLength: 30 });
  const property = fc.asyncProperty(keys, action, fc.array(term, { maxLength: 3 }), async (some, own, terms) => {
    await act(some, own);
    await expectAlike(terms.join(' '));
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });

  await close();
  writeFileSync(path('library/cache/blocks/0'), 'damaged');
  rmSync(path('library/cache/blocks/2048'));
  await expectAlike('is:unread');
});

test('a first page whose matches are all far back is the start of the whole list', async () => {
  const library = openedLibrary();
  // The old articles come in no order, and many share a moment.
  const timeOf = (i) => Date.UTC(2024, 0, 1) + 60_000 * (i < 1000 ? (i * 37) % 101 : i);
  await imported(
    library,
    Array.from({ length: 5200 }, (_, i) => row(String(i), undefined, { published: timeOf(i) })),
  );
  library.run('UPDATE articles SET read_at = 1 WHERE id > 1000 AND id != 5000');
  const all = library.column('SELECT id FROM articles WHERE read_at IS NULL ORDER BY published DESC, id');
  for (const limit of [2, 100, 900, 2000]) expect(search(library, 'is:unread', { limit })).toEqual(all.slice(0, limit));
});
