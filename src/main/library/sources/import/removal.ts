import type { Library } from '../../db/library';
import { HOLDERS, releaseHolds } from './holds';

/** SQL for an article that holds none of the analyst's work. A review is a decision too: that it has no other tag. */
export const IS_UNTOUCHED = `reviewed_through IS NULL AND starred_at IS NULL AND note IS NULL
  AND NOT EXISTS (SELECT 1 FROM decisions WHERE article_id = articles.id)
  AND NOT EXISTS (SELECT 1 FROM highlights WHERE article_id = articles.id)
  AND id NOT IN (SELECT article_id FROM lowered_articles)`;

/** FTS5 writes out its changes after each statement, so articles are removed so many at a time. */
export const REMOVED_TOGETHER = 50;
export const IS_LISTED = 'id IN (SELECT value FROM json_each(@keys))';

function* addedBy(library: Library, importId: string): Generator<number[]> {
  const next = (after: number) =>
    library.column<number>(
      `SELECT id FROM articles WHERE import_id = ? AND id > ? ORDER BY id LIMIT ${REMOVED_TOGETHER}`,
      importId,
      after,
    );
  for (let keys = next(0); keys.length > 0; keys = next(keys.at(-1)!)) yield keys;
}

/**
 * Removes the articles that an import added, but for those that the analyst has worked on meanwhile. One that another
 * running import holds becomes that import's, and so stays or goes with it.
 */
export async function removeAddedArticles(library: Library, importId: string): Promise<void> {
  // This comes first, so that no other failing import hands this one an article that it has already passed.
  await releaseHolds(library, importId);
  await library.writeInSlices(addedBy(library, importId), (keys) => {
    const values = { keys: JSON.stringify(keys), importId };
    const heir = `(${HOLDERS} WHERE r.id != @importId)`;
    library.run(
      `UPDATE articles NOT INDEXED SET import_id = ${heir} WHERE ${IS_LISTED} AND ${heir} IS NOT NULL`,
      values,
    );
    library.run(
      `DELETE FROM articles NOT INDEXED WHERE ${IS_LISTED} AND import_id = @importId AND ${IS_UNTOUCHED}`,
      values,
    );
  });
}
