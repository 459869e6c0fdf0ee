import type { Library } from '../db/library';

/** For each of these articles that is reviewed, the tags that were made since and that nobody has decided on it. */
export function tagsAfterReview(library: Library, keys: number[]): Map<number, string[]> {
  const rows = library.rows<{ key: number; names: string }>(
    `SELECT a.id AS key, json_group_array(t.name ORDER BY t.name) AS names
     FROM json_each(?) wanted CROSS JOIN articles a ON a.id = wanted.value CROSS JOIN tags t ON t.id > a.reviewed_through
     WHERE NOT EXISTS (SELECT 1 FROM decisions WHERE article_id = a.id AND tag_id = t.id) GROUP BY a.id`,
    JSON.stringify(keys),
  );
  return new Map(rows.map(({ key, names }) => [key, JSON.parse(names) as string[]]));
}
