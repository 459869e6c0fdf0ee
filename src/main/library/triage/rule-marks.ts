// Rules that mute, archive or star.
import { RULE_MARKS, type RuleMark } from '../../../shared/triage';
import type { Library } from '../db/library';
import { search } from '../search';

const COLUMNS: Record<RuleMark, string[]> = {
  mute: ['read_at', 'archived_at'],
  archive: ['archived_at'],
  star: ['starred_at'],
};

export interface MarkChange {
  key: number;
  mark: RuleMark;
  matches: boolean;
}

/** How the marks that rules have set on these articles differ from what the rules say now. */
export function changedMarks(library: Library, keys: number[], only?: string[]): MarkChange[] {
  // Stars come first, since they keep a story from being muted or archived.
  return RULE_MARKS.toReversed()
    .filter((mark) => only?.includes(mark) ?? true)
    .flatMap((mark) => {
      const queries = library.column<string>('SELECT query FROM rules WHERE mark = ?', mark);
      const wanted = new Set(queries.flatMap((query) => search(library, query, { keys, tags: 'exceptRules' })));
      const stale = library
        .column<number>(
          'SELECT article_id FROM rule_marks WHERE mark = ? AND article_id IN (SELECT value FROM json_each(?))',
          mark,
          JSON.stringify(keys),
        )
        .filter((key) => !wanted.delete(key));
      return [
        ...stale.map((key) => ({ key, mark, matches: false })),
        ...[...wanted].map((key) => ({ key, mark, matches: true })),
      ];
    });
}

/** A mark is set once, so the analyst can take it off. One that they set themselves is never taken back. */
export function changeMark(library: Library, { key, mark, matches }: MarkChange): void {
  const setAt = library.value<number>('SELECT set_at FROM rule_marks WHERE article_id = ? AND mark = ?', key, mark);
  // Muting and archiving share a mark, which stays while either wants it.
  const otherAt = library.value<number>(
    "SELECT set_at FROM rule_marks WHERE article_id = ? AND mark NOT IN (?, 'star')",
    key,
    mark,
  );
  if (matches) {
    const now = (mark !== 'star' && otherAt) || Date.now();
    library.run('INSERT OR IGNORE INTO rule_marks SELECT id, ?, ? FROM articles WHERE id = ?', mark, now, key);
    // What the analyst has starred is not swept away.
    for (const column of COLUMNS[mark])
      library.run(
        `UPDATE articles SET ${column} = ? WHERE id = ? AND ${column} IS NULL AND starred_at IS NULL`,
        now,
        key,
      );
    return;
  }
  library.run('DELETE FROM rule_marks WHERE article_id = ? AND mark = ?', key, mark);
  for (const column of COLUMNS[mark].filter((own) => own !== 'archived_at' || otherAt === undefined))
    library.run(`UPDATE articles SET ${column} = NULL WHERE id = ? AND ${column} = ?`, key, setAt ?? null);
}
