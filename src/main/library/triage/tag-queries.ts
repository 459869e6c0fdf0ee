// The rules, saved views and saved reports whose queries name a tag.
import { withTagsRenamed } from '../../../shared/query/compose';
import type { NamingQuery } from '../../../shared/triage';
import type { Library } from '../db/library';
import { deleteReport } from '../reports/saved-reports';
import { resolveTag, tagKey } from './tags';

const TABLES = { rule: 'rules', view: 'saved_views', report: 'saved_reports' };

const renamed = (library: Library, query: string, tag: number, name: string) =>
  withTagsRenamed(query, (written) => (resolveTag(library, written) === tag ? name : undefined));

/** Whether any of them has this name in its query. */
export const queriesName = (library: Library, name: string) =>
  Object.values(TABLES)
    .flatMap((table) => library.column<string>(`SELECT query FROM ${table}`))
    .some(
      (query) => withTagsRenamed(query, (written) => (tagKey(written) === tagKey(name) ? '\0' : undefined)) !== query,
    );

/** Without the tag's own rules, which go wherever it goes. */
export const queriesNaming = (library: Library, tag: number) =>
  library
    .rows<NamingQuery & { query: string }>(
      `SELECT 'view' AS kind, name, query FROM saved_views UNION ALL SELECT 'report', name, query FROM saved_reports
       UNION ALL SELECT 'rule', query, query FROM rules WHERE tag_id IS NOT ?`,
      tag,
    )
    .filter(({ query }) => renamed(library, query, tag, '\0') !== query);

export function renameInQueries(library: Library, tag: number, name: string): void {
  for (const table of Object.values(TABLES)) {
    for (const query of library.column<string>(`SELECT DISTINCT query FROM ${table}`))
      library.run(`UPDATE ${table} SET query = ? WHERE query = ?`, renamed(library, query, tag, name), query);
  }
}

export function deleteQueriesNaming(library: Library, tag: number): void {
  for (const { kind, name, query } of queriesNaming(library, tag)) {
    if (kind === 'report') deleteReport(library, name);
    else library.run(`DELETE FROM ${TABLES[kind]} WHERE query = ?`, query);
  }
}
