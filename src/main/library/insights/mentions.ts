import type { CompanyNames } from '../../../shared/companies';
import { namesFor } from '../../ml/companies/names';
import { readTicker, symbolSpellings } from '../../ml/companies/tickers';
import type { Library } from '../db/library';
import { anyPhrase, lastMatches } from '../search/full-text';

/** To the index, SZ300750 and 00700 are words of their own. */
const codeSpellings = (code: string) =>
  [...new Set([1, 2, 3, 4, 5, 6].map((digits) => code.padStart(digits, '0')))].flatMap((padded) =>
    ['', 'sz', 'sh', 'ss', 'bj', 'hk'].flatMap((exchange) => [exchange + padded, padded + exchange]),
  );

/** Of the articles between two keys, those that could name any of these, as the full-text index tells. */
export function mayMention(library: Library, companies: CompanyNames[], range: [number, number]): number[] {
  const spellings = companies.flatMap(({ name, aliases, tickers }) => [
    ...[name, ...aliases].flatMap(namesFor),
    ...[...tickers, ...[name, ...aliases].filter((own) => /^\d+$/.test(own))]
      .map((ticker) => readTicker(ticker).symbol)
      .flatMap((symbol) => (/^\d+$/.test(symbol) ? codeSpellings(symbol) : symbolSpellings(symbol))),
  ]);
  const match = anyPhrase([...new Set(spellings)].map((text) => ({ text })));
  return match ? lastMatches(library, match, -1, range) : [];
}

function byArticle(library: Library, sql: string, keys: number[]): Map<number, number[]> {
  const rows = library.rows<{ key: number; ids: string }>(
    `SELECT key, json_group_array(company_id) AS ids FROM (${sql} IN (SELECT value FROM json_each(?))) GROUP BY key`,
    JSON.stringify(keys),
  );
  return new Map(rows.map(({ key, ids }) => [key, JSON.parse(ids) as number[]]));
}

export const storedMentions = (library: Library, keys: number[]) =>
  byArticle(library, 'SELECT article_id AS key, company_id FROM mentions WHERE article_id', keys);

/** A dismissal holds for every copy of the story, also one that comes later. */
export const dismissedMentions = (library: Library, keys: number[]) =>
  byArticle(
    library,
    `SELECT copy.id AS key, company_id FROM dismissed_mentions CROSS JOIN articles a ON a.id = article_id
     CROSS JOIN articles copy ON copy.story = a.story WHERE +copy.id`,
    keys,
  );

export function replaceMentions(library: Library, key: number, companies: number[]): void {
  library.run('DELETE FROM mentions WHERE article_id = ?', key);
  for (const company of companies)
    library.run('INSERT INTO mentions SELECT a.id, c.id FROM articles a, companies c WHERE a.id = ? AND c.id = ?', [
      key,
      company,
    ]);
}

export function dismissMention(library: Library, company: number, article: number): void {
  library.run(
    `INSERT INTO dismissed_mentions SELECT copy.id, c.id FROM articles a JOIN articles copy ON copy.story = a.story, companies c
     WHERE a.id = ? AND c.id = ? ON CONFLICT DO NOTHING`,
    [article, company],
  );
}

export function restoreMentions(library: Library, company: number): void {
  library.run('DELETE FROM dismissed_mentions WHERE company_id = ?', company);
}

export const countDismissedStories = (library: Library, company: number) =>
  library.value<number>(
    'SELECT count(DISTINCT story) FROM dismissed_mentions CROSS JOIN articles a ON a.id = article_id WHERE company_id = ?',
    company,
  )!;

export function setPhraseDismissed(library: Library, company: number, phrase: string, isDismissed: boolean): void {
  library.run(
    `UPDATE companies SET dismissed_phrases = (SELECT json_group_array(value) FROM (
       SELECT value FROM json_each(dismissed_phrases) WHERE value != @phrase UNION ALL SELECT @phrase WHERE @isDismissed))
     WHERE id = @company`,
    { company, phrase, isDismissed: Number(isDismissed) },
  );
}
