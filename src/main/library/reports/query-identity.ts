// Tells whether two queries are the same report, however they are typed and whatever their tags are called by now.
import { foldText } from '../../../shared/fold-text';
import { withTagsRenamed } from '../../../shared/query/compose';
import { parseQuery, type Query } from '../../../shared/query/parse';
import type { Library } from '../db/library';
import { resolveTag, tagKey } from '../triage/tags';

/** JSON that gives the id of each tag that a query names. */
export function tagIdsIn(library: Library, query: string): string {
  const ids = new Map<string, number | undefined>();
  withTagsRenamed(query, (name) => void ids.set(name, resolveTag(library, name)));
  return JSON.stringify(Object.fromEntries(ids));
}

/** A stored query with today's names. It goes by id, since a new tag may have taken a former name. */
export function withCurrentNames(library: Library, query: string, tagIds: string): string {
  const ids = new Map(Object.entries(JSON.parse(tagIds) as Record<string, number>));
  return withTagsRenamed(query, (name) => library.value('SELECT name FROM tags WHERE id = ?', ids.get(name) ?? null));
}

const partsOf = (query: Query, type: 'and' | 'or'): Query[] =>
  query.type === type && 'parts' in query ? query.parts.flatMap((part) => partsOf(part, type)) : [query];

function identityOf(library: Library, query: Query): string {
  if (query.type === 'and' || query.type === 'or') {
    const parts = [...new Set(partsOf(query, query.type).map((part) => identityOf(library, part)))].sort();
    return parts.length === 1 ? parts[0]! : `${query.type}(${parts.join()})`;
  }
  if (query.type === 'not') return `not(${identityOf(library, query.part)})`;
  if (query.type === 'tag' || query.type === 'confirmed')
    return JSON.stringify([query.type, resolveTag(library, query.value) ?? tagKey(query.value)]);
  return query.type === 'from' ? JSON.stringify(query) : foldText(JSON.stringify(query));
}

/** The same for queries that differ only in case, spacing, the order of their terms, or a tag's former name. */
export const queryIdentity = (library: Library, query: string) => identityOf(library, parseQuery(query));
