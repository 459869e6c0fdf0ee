import fc from 'fast-check';
import { DateTime } from 'luxon';
import { Converter, Locale } from 'opencc-js/t2cn';
import { expect, test } from 'vitest';
import { parseDate } from '../../../src/main/ingest/dates';
import { Importer } from '../../../src/main/library/sources/import/importer';
import { foldText } from '../../../src/shared/fold-text';
import { openedLibrary, prepared } from '../../support/libraries';

const NEWS = [
  'Copper miners in Chile began a strike',
  'The central bank of Norway left rates',
  'Wheat exports from Ukraine',
];
const anyRow = fc
  .record({
    id: fc.nat(30).map(String),
    source: fc.constantFrom('A', 'B', 'C'),
    news: fc.constantFrom(...NEWS),
    figure: fc.nat(12),
    ending: fc.constantFrom('', '!', ' More follows.'),
    author: fc.constantFrom(undefined, undefined, undefined, 'Desk'),
    published: fc.nat(5).map((day) => Date.UTC(2026, 2, day + 1)),
  })
  .map(({ news, figure, ending, ...rest }) => ({
    ...rest,
    title: `${news} ${figure}`,
    body: `${news} for ${figure} days, traders and officials in the capital said on Monday.${ending}`,
  }));

test('rows that are written together give the articles, stories and events that they give one by one', async () => {
  async function stored(batches) {
    const library = openedLibrary();
    const importer = new Importer(library);
    const add = importer.openSource({ kind: 'file', name: 'a.jsonl' });
    for (const batch of batches) await add(prepared(batch));
    const { added } = await importer.finish();
    const articles = library.rows(
      `SELECT id, external_id, story, event, author, id IN (SELECT rowid FROM article_index('traders')) AS found
       FROM articles JOIN article_events ON article_id = id LEFT JOIN article_details USING (article_id)`,
    );
    expect(articles.filter(({ found }) => found)).toHaveLength(added);
    return articles;
  }
  await fc.assert(
    fc.asyncProperty(fc.array(anyRow, { minLength: 60, maxLength: 80 }), async (rows) => {
      expect(await stored([rows])).toEqual(await stored(rows.map((row) => [row])));
    }),
    { numRuns: 6, endOnFailure: true },
  );
});

test('folding passes over no text that the converter would change', () => {
  const convert = Converter({ from: 't', to: 'cn' });
  const entries = Locale.configs.t2s.conversionChain.flat().join('|').split('|');
  const words = entries.map((entry) => entry.split(' ')[0].normalize('NFKC'));
  expect(words.length).toBeGreaterThan(3000);
  expect(words.map(foldText)).toEqual(words.map((word) => convert(word)));
});

test('times around a change of the clocks, and days that do not exist, are read as ever', () => {
  const zone = 'America/New_York';
  for (const day of ['2026-03-07', '2026-03-08', '2026-03-09', '2026-11-01'])
    for (const ending of ['T01:30:00', 'T02:30:00', 'T23:59:59.500', 'T23:30:00-05:30', 'T00:00:00Z'])
      expect(parseDate(day + ending, zone, 'dmy').toISO()).toBe(
        DateTime.fromISO(day + ending, { zone, setZone: true }).toISO(),
      );
  for (const text of ['2026-02-30T10:00:00Z', '2026-13-01T10:00:00+08:00', '2026-03-01T25:00:00Z'])
    expect(parseDate(text, zone, 'dmy')).toBeUndefined();
});
