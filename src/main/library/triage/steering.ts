// A tag's suggestions can be held to one query and kept from another.
import { Problem } from '../../../shared/problem';
import { parseQuery, type Query } from '../../../shared/query/parse';
import type { Library } from '../db/library';
import { search } from '../search';

function kindsIn(query: Query): Query['type'][] {
  if ('parts' in query) return query.parts.flatMap(kindsIn);
  return 'part' in query ? kindsIn(query.part) : [query.type];
}

/** A query whose own effect could change what it matches would never settle. */
export function refuseTerms(text: string, kinds: Query['type'][]): void {
  const kind = kindsIn(parseQuery(text)).find((own) => kinds.includes(own));
  if (kind) throw new Problem('termNotAllowed', { term: `${kind}:` });
}

/** The tags that have a query which their suggestions must match, or must not. */
export const steeredTags = (library: Library) =>
  library.rows<{ id: number; name: string; must: string; mustNot: string }>(
    "SELECT id, name, must_match AS must, must_not_match AS mustNot FROM tags WHERE must_match != '' OR must_not_match != ''",
  );

/** Gives a test of whether a tag may be suggested on one of these articles. */
export function steeringOf(library: Library, keys: number[]): (tag: number, key: number) => boolean {
  const matching = (query: string) =>
    query ? new Set(search(library, query, { keys, tags: 'exceptRules' })) : undefined;
  const steered = new Map(
    steeredTags(library).map(({ id, must, mustNot }) => [id, { wanted: matching(must), unwanted: matching(mustNot) }]),
  );
  return (tag, key) => {
    const { wanted, unwanted } = steered.get(tag) ?? {};
    return (wanted?.has(key) ?? true) && !unwanted?.has(key);
  };
}
