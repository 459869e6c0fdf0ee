import { addsFigure } from '../../../ml/cluster/new-facts';
import type { Library } from '../../db/library';
import { getTexts } from '../../triage/articles';
import { copyUndecided } from '../../triage/undecided';

/** This is stored, since another import than the one that added the copy may be the one to complete it. */
export function markNewCopy(library: Library, article: number, copyOf: number): void {
  library.run('INSERT INTO new_copies VALUES (?, ?)', article, copyOf);
}

/** The article that a new copy was matched with, unless that is gone, or has yet to inherit itself. */
function takeOriginal(library: Library, article: number): number | undefined {
  const copyOf = library.value<number>('DELETE FROM new_copies WHERE article_id = ? RETURNING copy_of', article);
  if (copyOf === undefined) return undefined;
  const settled = 'SELECT id FROM articles WHERE id NOT IN (SELECT article_id FROM new_copies)';
  return (
    library.value<number>(`${settled} AND id = ?`, copyOf) ??
    library.value<number>(
      `${settled} AND story = (SELECT story FROM articles WHERE id = @article) AND id < @article ORDER BY id DESC LIMIT 1`,
      { article },
    )
  );
}

/** A late copy takes on what the analyst did to its story, since as the newest it becomes the story's row. */
export function inheritWork(library: Library, article: number, withTags: boolean): void {
  const from = takeOriginal(library, article);
  if (from === undefined) return;
  const ids = { article, from };
  const isSeen = library.value('SELECT coalesce(read_at, archived_at) FROM articles WHERE id = ?', from);
  const [copy, original] = isSeen ? getTexts(library, [article, from]) : [];
  // A copy with a new figure is left unread, which marks its event as updated.
  const isOld = Number(!(copy && original && addsFigure(copy, [original])));
  library.run(
    `UPDATE articles SET (read_at, starred_at, archived_at, note) = (
       coalesce(articles.read_at, iif(@isOld, old.read_at, NULL)), coalesce(articles.starred_at, old.starred_at),
       coalesce(articles.archived_at, iif(@isOld, old.archived_at, NULL)), coalesce(articles.note, old.note))
     FROM articles old WHERE articles.id = @article AND old.id = @from AND coalesce(old.read_at, old.starred_at, old.archived_at, old.note) IS NOT NULL`,
    { ...ids, isOld },
  );
  if (!withTags || !library.value('SELECT taught_at FROM articles WHERE id = ?', from)) return;
  library.run(
    'INSERT OR IGNORE INTO decisions SELECT @article, tag_id, confirmed, origin, decided_at FROM decisions WHERE article_id = @from',
    ids,
  );
  copyUndecided(library, from, article);
  library.run(
    `UPDATE articles SET (reviewed_through, taught_at) = (old.reviewed_through, old.taught_at)
     FROM articles old WHERE articles.id = @article AND old.id = @from AND articles.taught_at IS NULL`,
    ids,
  );
}
