import { Problem } from '../../../shared/problem';
import { parseQuery, type Query } from '../../../shared/query/parse';
import type { Rule } from '../../../shared/triage';
import type { Library } from '../db/library';
import { search } from '../search';
import { ensureTag } from './tags';

export const listRules = (library: Library) =>
  library.rows<Rule>(
    'SELECT r.id, t.name AS tag, query FROM rules r JOIN tags t ON t.id = tag_id ORDER BY t.key, r.id',
  );

/** Such as `(`, or `oil OR ()`. */
function matchesAll(query: Query): boolean {
  if (!('parts' in query)) return false;
  return query.type === 'or' && query.parts.length > 0 ? query.parts.some(matchesAll) : query.parts.every(matchesAll);
}

/** Adding a rule that is there already changes nothing. */
export function saveRule(library: Library, { id, tag, query }: Omit<Rule, 'id'> & { id?: number }): void {
  if (matchesAll(parseQuery(query))) throw new Problem('emptyRule');
  const tagId = ensureTag(library, tag);
  if (id === undefined && library.value('SELECT 1 FROM rules WHERE tag_id = ? AND query = ?', tagId, query)) return;
  const sql =
    'INSERT INTO rules VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET (tag_id, query) = (excluded.tag_id, excluded.query)';
  library.run(sql, id ?? null, tagId, query);
}

export function deleteRule(library: Library, id: number): void {
  library.run('DELETE FROM rules WHERE id = ?', id);
}

/** A rule's match that has come or gone. */
export interface MatchChange {
  key: number;
  tag: number;
  matches: boolean;
}

/** How the stored matches of these articles differ from what the rules say now. No rule sees another's matches. */
export function changedMatches(library: Library, keys: number[], only?: number[]): MatchChange[] {
  const stored = library.rows<Record<'key' | 'tag', number>>(
    'SELECT article_id AS key, tag_id AS tag FROM rule_matches WHERE article_id IN (SELECT value FROM json_each(?))',
    JSON.stringify(keys),
  );
  const tags =
    only ?? new Set([...library.column<number>('SELECT tag_id FROM rules'), ...stored.map(({ tag }) => tag)]);
  return [...tags].flatMap((tag) => {
    const queries = library.column<string>('SELECT query FROM rules WHERE tag_id = ?', tag);
    const wanted = new Set(queries.flatMap((query) => search(library, query, { keys, tags: 'exceptRules' })));
    const stale = stored.filter((match) => match.tag === tag && !wanted.delete(match.key));
    return [
      ...stale.map((match) => ({ ...match, matches: false })),
      ...[...wanted].map((key) => ({ key, tag, matches: true })),
    ];
  });
}

export function changeMatch(library: Library, { key, tag, matches }: MatchChange): void {
  library.run(
    matches
      ? 'INSERT OR IGNORE INTO rule_matches SELECT a.id, t.id FROM articles a, tags t WHERE a.id = ? AND t.id = ?'
      : 'DELETE FROM rule_matches WHERE article_id = ? AND tag_id = ?',
    key,
    tag,
  );
}
