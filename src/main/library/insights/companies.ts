import { spellingsOf, type Company, type CompanyNames } from '../../../shared/companies';
import { foldText } from '../../../shared/fold-text';
import { phraseFor } from '../search/full-text';
import type { Library } from '../db/library';

export const listCompanies = (library: Library): Company[] =>
  library
    .rows<{ id: number } & Record<keyof CompanyNames, string>>('SELECT * FROM companies ORDER BY name COLLATE NOCASE')
    .map((row) => ({
      ...row,
      aliases: JSON.parse(row.aliases) as string[],
      tickers: JSON.parse(row.tickers) as string[],
    }));

/** By its name first, and then by any alias or ticker. */
export function findCompany(library: Library, name: string): Company | undefined {
  const [companies, wanted] = [listCompanies(library), foldText(name)];
  const spellings = (company: Company) => [...company.tickers, ...spellingsOf(company).map(({ text }) => text)];
  return (
    companies.find((company) => foldText(company.name) === wanted) ??
    companies.find((company) => spellings(company).some((text) => foldText(text) === wanted))
  );
}

/** With no id, a company that is listed under that name already gains the aliases and tickers. */
export function saveCompany(library: Library, { id, name, aliases, tickers }: CompanyNames & { id?: number }): void {
  const known = id === undefined ? findCompany(library, name) : undefined;
  const list = (before: string[] = [], given: string[]) => JSON.stringify([...new Set([...before, ...given])]);
  library.run(
    `INSERT INTO companies VALUES (?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET (name, aliases, tickers) = (excluded.name, excluded.aliases, excluded.tickers)`,
    [id ?? known?.id ?? null, known?.name ?? name, list(known?.aliases, aliases), list(known?.tickers, tickers)],
  );
}

export function deleteCompany(library: Library, id: number): void {
  library.run('DELETE FROM companies WHERE id = ?', id);
}

/** Of the articles between two keys, those that could name any of these, as the full-text index tells. */
export function mayMention(library: Library, companies: CompanyNames[], from: number, to: number): number[] {
  const phrases = companies
    .flatMap(spellingsOf)
    .flatMap(({ text }) =>
      /^\d{5,}$/.test(text) ? ['', 'sz', 'sh', 'bj', 'hk'].map((exchange) => exchange + text) : text,
    )
    .flatMap((text) => phraseFor(text) ?? []);
  const sql =
    'SELECT rowid FROM article_index WHERE article_index MATCH ? AND rowid BETWEEN CAST(? AS INTEGER) AND CAST(? AS INTEGER)';
  return [...new Set(phrases.flatMap((phrase) => library.column<number>(sql, phrase, from, to)))];
}

export function replaceMentions(library: Library, key: number, companies: number[]): void {
  library.run('DELETE FROM mentions WHERE article_id = ?', key);
  for (const company of companies)
    library.run(
      'INSERT INTO mentions SELECT a.id, c.id FROM articles a, companies c WHERE a.id = ? AND c.id = ?',
      key,
      company,
    );
}

export const mentionsOf = (library: Library, key: number) =>
  library.column<number>('SELECT company_id FROM mentions WHERE article_id = ?', key);
