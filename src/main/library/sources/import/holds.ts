// An import holds the stored articles that it has rows for, so that neither retention nor another's undo removes them.
import type { Library } from '../../db/library';

const BATCH = 200;

/** SQL for the running imports that hold the row of `articles` at hand. */
export const HOLDERS = `SELECT r.id FROM running_imports r
  CROSS JOIN held_articles h ON h.import_id = r.id AND h.article_id = articles.id`;

export function holdArticle(library: Library, importId: string, article: number): void {
  library.run('INSERT OR IGNORE INTO held_articles VALUES (?, ?)', importId, article);
}

/** Takes an article over from another running import that added it, whose undo then leaves it alone. */
export function adoptArticle(library: Library, importId: string, article: number): void {
  const owner = library.value<string>(
    'SELECT r.id FROM articles a JOIN running_imports r ON r.id = a.import_id WHERE a.id = ?',
    article,
  );
  if (owner === undefined || owner === importId) return;
  library.run('UPDATE articles SET import_id = ? WHERE id = ?', importId, article);
  holdArticle(library, owner, article);
}

export function releaseHolds(library: Library, importId: string): Promise<void> {
  const sql = `DELETE FROM held_articles WHERE import_id = @importId
    AND article_id IN (SELECT article_id FROM held_articles WHERE import_id = @importId LIMIT ${BATCH})`;
  function* batches() {
    while (library.value('SELECT 1 FROM held_articles WHERE import_id = ?', importId)) yield;
  }
  return library.writeInSlices(batches(), () => library.run(sql, { importId }));
}

/** Clears away the holds of imports that have ended or been killed. */
export async function clearEndedHolds(library: Library): Promise<void> {
  const next = (after: string) =>
    library.value<string | null>('SELECT min(import_id) FROM held_articles WHERE import_id > ?', after);
  for (let id = next(''); id; id = next(id))
    if (!library.value('SELECT 1 FROM running_imports WHERE id = ?', id)) await releaseHolds(library, id);
}
