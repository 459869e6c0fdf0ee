import { parseQuery, type Query } from '../../../shared/query/parse';
import type { Rule } from '../../../shared/triage';
import type { Library } from '../db/library';
import { search } from '../search';
import { ensureTag } from './tags';

export const listRules = (library: Library) =>
  library.rows<Rule>(
    'SELECT r.id, t.name AS tag, query FROM rules r JOIN tags t ON t.id = tag_id ORDER BY t.key, r.id',
  );

export function saveRule(library: Library, { id, tag, query }: Omit<Rule, 'id'> & { id?: number }): void {
  const sql =
    'INSERT INTO rules VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET (tag_id, query) = (excluded.tag_id, excluded.query)';
  library.run(sql, id ?? null, ensureTag(library, tag), query);
}

export function deleteRule(library: Library, id: number): void {
  library.run('DELETE FROM rules WHERE id = ?', id);
}

function readsState(query: Query): boolean {
  if ('parts' in query) return query.parts.some(readsState);
  return query.type === 'not' ? readsState(query.part) : ['is', 'tag', 'confirmed', 'confidence'].includes(query.type);
}

/** Whether any rule can start or stop matching an article whose text has not changed. */
export const rulesReadState = (library: Library) =>
  listRules(library).some(({ query }) => readsState(parseQuery(query)));

/** Brings the rules' matches up to date, across the library or on some articles. No rule sees another's matches. */
export async function applyRules(library: Library, keys?: number[]): Promise<void> {
  const tags = library.column<number>(`SELECT id FROM tags
    WHERE id IN (SELECT tag_id FROM rules) OR EXISTS (SELECT 1 FROM rule_matches WHERE tag_id = tags.id)`);
  for (const tag of tags) {
    const queries = library.column<string>('SELECT query FROM rules WHERE tag_id = ?', tag);
    const wanted = new Set(queries.flatMap((query) => search(library, query, { keys, tags: 'exceptRules' })));
    const stored = keys
      ? library.column<number>(
          'SELECT article_id FROM rule_matches WHERE tag_id = ? AND article_id IN (SELECT value FROM json_each(?))',
          tag,
          JSON.stringify(keys),
        )
      : library.column<number>('SELECT article_id FROM rule_matches WHERE tag_id = ?', tag);
    const stale = stored.filter((article) => !wanted.delete(article));
    await library.writeInSlices([...stale, ...wanted], (article) => {
      if (!wanted.has(article))
        library.run('DELETE FROM rule_matches WHERE article_id = ? AND tag_id = ?', article, tag);
      else
        library.run(
          'INSERT OR IGNORE INTO rule_matches SELECT a.id, t.id FROM articles a, tags t WHERE a.id = ? AND t.id = ?',
          article,
          tag,
        );
    });
  }
}
