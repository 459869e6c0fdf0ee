import type { Library } from '../../db/library';
import { HOLDERS, releaseHolds } from './holds';

/** SQL for an article that holds none of the analyst's work. A review is a decision too: that it has no other tag. */
export const IS_UNTOUCHED = `reviewed_through IS NULL AND starred_at IS NULL AND note IS NULL
  AND NOT EXISTS (SELECT 1 FROM decisions WHERE article_id = articles.id)
  AND NOT EXISTS (SELECT 1 FROM highlights WHERE article_id = articles.id)
  AND id NOT IN (SELECT article_id FROM lowered_articles)`;

function* addedBy(library: Library, importId: string): Generator<number> {
  const next = (after: number) =>
    library.value<number>(
      'SELECT id FROM articles WHERE import_id = ? AND id > ? ORDER BY id LIMIT 1',
      importId,
      after,
    );
  for (let article = next(0); article !== undefined; article = next(article)) yield article;
}

/**
 * Removes the articles that an import added, but for those that the analyst has worked on meanwhile. One that another
 * running import holds becomes that import's, and so stays or goes with it.
 */
export async function removeAddedArticles(library: Library, importId: string): Promise<void> {
  // This comes first, so that no other failing import hands this one an article that it has already passed.
  await releaseHolds(library, importId);
  await library.writeInSlices(addedBy(library, importId), (article) => {
    const heir = library.value<string | null>(
      `SELECT (${HOLDERS} WHERE r.id != ?) FROM articles WHERE id = ?`,
      importId,
      article,
    );
    if (heir) library.run('UPDATE articles SET import_id = ? WHERE id = ?', heir, article);
    else library.run(`DELETE FROM articles WHERE id = ? AND ${IS_UNTOUCHED}`, article);
  });
}
