import { FILE_MARKS } from '../../../../shared/importing';
import type { Library } from '../../db/library';
import type { StagedChange } from './staged-types';

type Mark = (typeof FILE_MARKS)[number];

/** A file's mark counts once, so that it stays off if the analyst removes it. */
function give(library: Library, article: number, mark: Mark, now: number): number {
  if (library.run('INSERT OR IGNORE INTO given_marks VALUES (?, ?, ?)', article, mark, now).changes === 0) return 0;
  return library.run(`UPDATE articles SET ${mark}_at = ? WHERE id = ? AND ${mark}_at IS NULL`, now, article).changes;
}

/** A file takes back only what a file gave, which its time shows. A copy may have inherited it a moment ago. */
function takeBack(library: Library, article: number, mark: Mark, now: number): number {
  const given = library.value<number>(
    'DELETE FROM given_marks WHERE article_id = ? AND mark = ? RETURNING given_at',
    article,
    mark,
  );
  return library.run(`UPDATE articles SET ${mark}_at = NULL WHERE id = ? AND ${mark}_at = ?`, article, given ?? now)
    .changes;
}

/** Stars and archives an article as its row says. Returns whether anything changed. */
export function applyMarks(library: Library, article: number, { marks }: StagedChange, now: number): boolean {
  let changes = 0;
  for (const mark of FILE_MARKS)
    if (marks[mark] !== undefined) changes += (marks[mark] ? give : takeBack)(library, article, mark, now);
  return changes > 0;
}
