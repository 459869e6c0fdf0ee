import { Problem } from '../../../shared/problem';
import type { QueryRemedy, Tag, TagUse } from '../../../shared/triage';
import type { Library } from '../db/library';
import { refuseTerms } from './steering';
import { deleteQueriesNaming, queriesNaming, renameInQueries } from './tag-queries';
import { ensureTag, findTag, listTags, requireTag, tagKey } from './tags';

export function addFormerName(library: Library, name: string, tag: number): void {
  library.run(
    `INSERT INTO former_names SELECT @key, @tag, coalesce(max(position), 0) + 1 FROM former_names WHERE key = @key
     ON CONFLICT DO UPDATE SET position = excluded.position`,
    { key: tagKey(name), tag },
  );
}

const nameOf = (library: Library, tag: number) => library.value<string>('SELECT name FROM tags WHERE id = ?', tag)!;

/** Rules, saved views and saved reports take the new name, and the old one leads to `heir`. */
function handOver(library: Library, tag: number, heir: number, name: string): void {
  renameInQueries(library, tag, name);
  library.run(
    `INSERT INTO former_names SELECT key, ?, position FROM former_names WHERE tag_id = ?
     ON CONFLICT DO UPDATE SET position = max(position, excluded.position)`,
    [heir, tag],
  );
  addFormerName(library, nameOf(library, tag), heir);
}

export function saveTag(
  library: Library,
  name: string,
  { rename, description, color, group, mustMatch, mustNotMatch }: Partial<Tag> & { rename?: string },
): void {
  for (const query of [mustMatch, mustNotMatch]) refuseTerms(query ?? '', ['is', 'tag', 'confirmed', 'confidence']);
  const tag = ensureTag(library, name);
  library.run(
    `UPDATE tags SET description = coalesce(?, description), group_name = coalesce(?, group_name), color = iif(?, ?, color),
       must_match = coalesce(?, must_match), must_not_match = coalesce(?, must_not_match) WHERE id = ?`,
    [
      description ?? null,
      group ?? null,
      Number(color !== undefined),
      color ?? null,
      mustMatch ?? null,
      mustNotMatch ?? null,
      tag,
    ],
  );
  if (rename === undefined || rename === name) return;
  if ((findTag(library, rename) ?? tag) !== tag) throw new Problem('tagExists', { tag: rename });
  handOver(library, tag, tag, rename);
  library.run('UPDATE tags SET name = ?, key = ? WHERE id = ?', rename, tagKey(rename), tag);
}

/** Gives the names of those that the library did not have. A tag that it has keeps its own description. */
export function addTags(library: Library, topics: Pick<Tag, 'name' | 'description'>[]): string[] {
  return topics.flatMap(({ name, description }) => {
    if (findTag(library, name) === undefined) return (saveTag(library, name, { description }), name);
    library.run("UPDATE tags SET description = ? WHERE key = ? AND description = ''", description, tagKey(name));
    return [];
  });
}

/** `queries` says what becomes of the rules, saved views and saved reports that name it. */
export function deleteTag(library: Library, name: string, queries: QueryRemedy = 'keep'): void {
  const tag = requireTag(library, name);
  if (queries === 'delete') deleteQueriesNaming(library, tag);
  else if (queries !== 'keep') renameInQueries(library, tag, nameOf(library, requireTag(library, queries.use)));
  dropTag(library, tag);
}

function dropTag(library: Library, tag: number): void {
  library.run('DELETE FROM decisions WHERE tag_id = ?', tag);
  library.run('DELETE FROM tags WHERE id = ?', tag);
}

/** An article has the merged tag if it had either. */
export function absorb(library: Library, ids: Record<'tag' | 'heir', number>): void {
  library.run(
    `INSERT INTO decisions SELECT article_id, @heir, 1, origin, decided_at FROM decisions WHERE tag_id = @tag AND confirmed = 1
     ON CONFLICT DO UPDATE SET (confirmed, origin, decided_at) = (1, excluded.origin, excluded.decided_at) WHERE confirmed = 0`,
    ids,
  );
  // The model would otherwise suggest again, under the new name, what the analyst has just turned down.
  library.run(
    `INSERT OR IGNORE INTO decisions SELECT article_id, @heir, 0, origin, decided_at FROM decisions d WHERE tag_id = @tag AND confirmed = 0
     AND NOT EXISTS (SELECT 1 FROM suggestions WHERE article_id = d.article_id AND tag_id = @heir)`,
    ids,
  );
  library.run(
    `INSERT INTO suggestions SELECT article_id, @heir, confidence, model_id FROM suggestions WHERE tag_id = @tag
     ON CONFLICT DO UPDATE SET confidence = max(confidence, excluded.confidence)`,
    ids,
  );
  library.run('INSERT OR IGNORE INTO undecided SELECT article_id, @heir FROM undecided WHERE tag_id = @tag', ids);
  for (const table of ['rules', 'model_tags'])
    library.run(`UPDATE ${table} SET tag_id = @heir WHERE tag_id = @tag`, ids);
  handOver(library, ids.tag, ids.heir, nameOf(library, ids.heir));
  dropTag(library, ids.tag);
}

/** The older tag's row lives on, under the chosen name, since more reviews have said where it does not apply. */
export function mergeTags(library: Library, name: string, into: string): void {
  const [tag, heir] = [requireTag(library, name), requireTag(library, into)];
  if (tag > heir) absorb(library, { tag, heir });
  if (tag >= heir) return;
  const { name: rename, ...details } = listTags(library).find((own) => findTag(library, own.name) === heir)!;
  absorb(library, { tag: heir, heir: tag });
  saveTag(library, name, { ...details, rename });
}

export function tagUse(library: Library, name: string): TagUse {
  const tag = requireTag(library, name);
  const count = (from: string) => library.value<number>(`SELECT count(*) FROM ${from} tag_id = ?`, tag)!;
  const queries = queriesNaming(library, tag).map(({ kind, name: own }) => ({ kind, name: own }));
  const rules = queries.filter(({ kind }) => kind === 'rule').length;
  return {
    confirmed: count('decisions WHERE confirmed = 1 AND'),
    rejected: count('decisions WHERE confirmed = 0 AND'),
    suggested: count('open_suggestions WHERE'),
    rules: count('rules WHERE') + rules,
    views: queries.length - rules,
    queries,
    models: count('(SELECT DISTINCT model_id, tag_id FROM model_tags) WHERE'),
  };
}
