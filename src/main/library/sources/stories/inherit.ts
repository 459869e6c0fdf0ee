import type { Library } from '../../db/library';

/** A late copy takes on what the analyst did to its story, since as the newest it becomes the story's row. */
export function inheritWork(library: Library, article: number, from: number, withTags: boolean): void {
  const ids = { article, from };
  library.run(
    `UPDATE articles SET (read_at, starred_at, archived_at, note) = (old.read_at, old.starred_at, old.archived_at, coalesce(articles.note, old.note))
     FROM articles old WHERE articles.id = @article AND old.id = @from AND coalesce(old.read_at, old.starred_at, old.archived_at, old.note) IS NOT NULL`,
    ids,
  );
  if (!withTags || !library.value('SELECT taught_at FROM articles WHERE id = ?', from)) return;
  library.run(
    'INSERT OR IGNORE INTO decisions SELECT @article, tag_id, confirmed, origin, decided_at FROM decisions WHERE article_id = @from',
    ids,
  );
  library.run(
    `UPDATE articles SET (reviewed_through, taught_at) = (old.reviewed_through, old.taught_at)
     FROM articles old WHERE articles.id = @article AND old.id = @from AND articles.taught_at IS NULL`,
    ids,
  );
}
