import type { Company, CompanyNames } from '../../../shared/companies';
import { Watchlist, keyOf } from '../../ml/companies/watchlist';
import type { Library } from '../db/library';
import { keptUntilChanged } from '../search/stamps';

export const listCompanies = (library: Library) =>
  JSON.parse(
    library.value<string>(
      `SELECT json_group_array(json_object('id', id, 'name', name, 'aliases', json(aliases), 'tickers', json(tickers),
         'dismissedPhrases', json(dismissed_phrases)) ORDER BY name COLLATE NOCASE) FROM companies`,
    )!,
  ) as Company[];

export const watchlistOf = keptUntilChanged('companies', (library) => new Watchlist(listCompanies(library)));

/** By its own name first, and then by any other name or ticker. */
export function findCompany(library: Library, name: string): Company | undefined {
  const watchlist = watchlistOf(library);
  const [named, listed] = [watchlist.withName(name), watchlist.withTicker(name)];
  const isOwn = (company: Company) => keyOf(company.name) === keyOf(name);
  return named.find(isOwn) ?? listed.find(isOwn) ?? named[0] ?? listed[0];
}

/** Returns its id. */
export const writeCompany = (library: Library, { id, name, aliases, tickers }: CompanyNames & { id?: number }) =>
  library.value<number>(
    `INSERT INTO companies (id, name, aliases, tickers) VALUES (?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET (name, aliases, tickers) = (excluded.name, excluded.aliases, excluded.tickers) RETURNING id`,
    [id ?? null, name, ...[aliases, tickers].map((list) => JSON.stringify([...new Set(list)]))],
  )!;

export function deleteCompany(library: Library, id: number): void {
  library.run('DELETE FROM companies WHERE id = ?', id);
}
