import { Problem } from '../../../shared/problem';
import { parseQuery, type Query } from '../../../shared/query/parse';
import type { Rule } from '../../../shared/triage';
import type { Library } from '../db/library';
import { search } from '../search';
import { refuseTerms, steeringOf } from './steering';
import { ensureTag } from './tags';

export const listRules = (library: Library): Rule[] =>
  library
    .rows<Record<keyof Rule, never>>(
      'SELECT r.id, t.name AS tag, mark, query FROM rules r LEFT JOIN tags t ON t.id = tag_id ORDER BY mark, t.key, r.id',
    )
    .map(({ id, tag, mark, query }) => (tag === null ? { id, mark, query } : { id, tag, query }));

/** Such as `(`, or `oil OR ()`. */
function matchesAll(query: Query): boolean {
  if (!('parts' in query)) return false;
  return query.type === 'or' && query.parts.length > 0 ? query.parts.some(matchesAll) : query.parts.every(matchesAll);
}

/** Adding a rule that is there already changes nothing. */
export function saveRule(library: Library, { id, tag, mark, query }: Omit<Rule, 'id'> & { id?: number }): void {
  if (matchesAll(parseQuery(query))) throw new Problem('emptyRule');
  if ((tag === undefined) === (mark === undefined)) throw new Problem('ruleNeedsOneEffect');
  if (mark) refuseTerms(query, ['is']);
  const rule = { id: id ?? null, tag: tag === undefined ? null : ensureTag(library, tag), mark: mark ?? null, query };
  if (
    library.value('SELECT 1 FROM rules WHERE @id IS NULL AND tag_id IS @tag AND mark IS @mark AND query = @query', rule)
  )
    return;
  library.run(
    'INSERT INTO rules VALUES (@id, @tag, @query, @mark) ON CONFLICT DO UPDATE SET (tag_id, query, mark) = (@tag, @query, @mark)',
    rule,
  );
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
    only ??
    new Set([
      ...library.column<number>('SELECT tag_id FROM rules WHERE tag_id NOT NULL'),
      ...stored.map(({ tag }) => tag),
    ]);
  const allows = steeringOf(library, keys);
  return [...tags].flatMap((tag) => {
    const queries = library.column<string>('SELECT query FROM rules WHERE tag_id = ?', tag);
    const wanted = new Set(
      queries
        .flatMap((query) => search(library, query, { keys, tags: 'exceptRules' }))
        .filter((key) => allows(tag, key)),
    );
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
