import fc from 'fast-check';
import { expect, test } from 'vitest';
import { corpus } from '../../support/corpus';
import { freshService, problem } from '../../support/workspace';

const ARTICLES = [
  { id: 'a', title: '公司宣布併購', body: '涉及锂电池', labels: ['并购'], source: 'Wire One' },
  { id: 'b', title: '合并，购买', body: 'S&P cut BRK.B after the 10-K', labels: ['credit rating', 'rumour'] },
  { id: 'c', title: 'Café sales up 5%', body: 'the firm’s P/E' },
];

test('words, phrases, tags and operators, in both languages', async () => {
  const { add, find } = freshService();
  await add('news.jsonl', ARTICLES);
  const expected = {
    并购: 'a',
    锂: 'a',
    電池: 'a',
    's&p': 'b',
    'BRK.B 10-K': 'b',
    cafe: 'c',
    '%': 'c',
    '"sales up"': 'c',
    '"up sales"': '',
    'tag:"Credit Rating"': 'b',
    'tag:nothing': '',
    '-tag:rumour': 'ac',
    '(tag:并购 OR cafe) is:reviewed': 'a',
    'source:wire': 'a',
    'from:"Wire One" confirmed:并购': 'a',
    'from:Wire': '',
    'is:untagged is:unread': 'c',
    "x' OR 1=1 --": '',
  };
  for (const [query, ids] of Object.entries(expected))
    expect([query, (await find(query)).map(({ id }) => id).join('')]).toEqual([query, ids]);
});

test('no query is an error, and a query and its negation part the library', async () => {
  const { api, add } = freshService();
  await add('news.jsonl', ARTICLES);
  const pieces = fc.constantFrom(
    ...'" ( ) - * ^ : \0 OR AND NEAR tag: is: after: 2026 锂 s % \\ \' 😀'.split(' '),
    ' ',
  );
  const property = fc.asyncProperty(fc.string({ unit: pieces }), async (query) => {
    expect((await api.search({ query })).length).toBeLessThanOrEqual(3);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
  for (const query of ['s '.repeat(999), '('.repeat(1000), 'tag:rumour OR 锂']) {
    const [kept, others] = [await api.search({ query }), await api.search({ query: `-(${query}` })];
    if (!query.startsWith('(')) expect(new Set([...kept, ...others]).size).toBe(3);
  }
  await expect(api.search({ query: 5 })).rejects.toMatchObject(problem('badArguments'));
});

test('a first page is the start of the whole list, however the search is planned', async () => {
  const { api, add } = freshService();
  // Out of order, and more than is looked at first.
  await add(
    'a.jsonl',
    corpus(9000).map((article, i) => ({
      ...article,
      published: 1.7e9 + ((i * 7919) % 5000) * 60,
      source: `s${i % 3}`,
    })),
  );
  const term = fc.constantFrom(
    'the',
    '公司',
    'merger',
    'tag:并购',
    '-tag:earnings',
    'is:test',
    'from:s1',
    'before:2023-11-16',
    'after:2023-11-18',
    '18999',
    'OR',
  );
  const property = fc.asyncProperty(fc.array(term, { maxLength: 3 }), async (terms) => {
    const query = terms.join(' ');
    const whole = await api.search({ query });
    expect(await api.search({ query, limit: 40 })).toEqual(whole.slice(0, 40));
    // Two negations leave nothing to plan from.
    expect(await api.search({ query: query && `-(-(${query}` })).toEqual(whole);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
