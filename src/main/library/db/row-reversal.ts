import { resolveTag } from '../triage/tags';
import type { Library } from './library';
import { keysOf, type LoggedChange, type Row } from './undo-log';

/** Imports and other processes write to these too. What they have changed since a step is not that step's to undo. */
const SHARED_TABLES = ['articles', 'decisions'];

/** What the analyst decided stands over what a file has said since. */
const OVER_AN_IMPORT = `DO UPDATE SET (confirmed, origin, decided_at) = (excluded.confirmed, excluded.origin, excluded.decided_at)
  WHERE origin = 'import' AND excluded.origin != 'import'`;

interface Shape {
  keys: string[];
  parents: Record<'parent' | 'column' | 'key', string>[];
}

/** Takes logged changes back, one row at a time, in a library that may have changed since. */
export class RowReversal {
  private readonly shapes = new Map<string, Shape>();

  constructor(private readonly library: Library) {}

  reverse(logged: LoggedChange): void {
    const { table, before, after } = this.withLivingTag(logged);
    const { keys, parents } = this.shapeOf(table);
    // Retention, or a failed import, may have removed the row's article.
    const isOrphan = parents.some(
      ({ parent, column, key }) =>
        (before?.[column] ?? null) !== null &&
        !this.library.value(`SELECT 1 FROM ${parent} WHERE ${key} = ?`, before![column]),
    );
    if (isOrphan) return;
    if (!after) return this.insert(table, before!);

    const matched = SHARED_TABLES.includes(table) ? Object.keys(after) : keys;
    const where = matched.map((column) => `${column} IS ?`).join(' AND ');
    const values = matched.map((column) => after[column]);
    if (!before) return void this.library.run(`DELETE FROM ${table} WHERE ${where}`, values);
    const changed = Object.keys(before).filter((column) => !keys.includes(column));
    this.library.run(`UPDATE ${table} SET ${changed.map((column) => `${column} = ?`).join(', ')} WHERE ${where}`, [
      ...changed.map((column) => before[column]),
      ...values,
    ]);
  }

  private insert(table: string, row: Row): void {
    const columns = Object.keys(row);
    this.library.run(
      `INSERT INTO ${table} (${columns.join(', ')}) VALUES (${columns.map(() => '?').join(', ')})
       ON CONFLICT ${table === 'decisions' ? OVER_AN_IMPORT : 'DO NOTHING'}`,
      Object.values(row),
    );
  }

  /** A row whose tag has been merged into another since is that other's. */
  private withLivingTag(change: LoggedChange): LoggedChange {
    const { before, after, tagKey } = change;
    const tag = (before ?? after)!.tag_id;
    if (tagKey === null || this.library.value('SELECT 1 FROM tags WHERE id = ?', tag)) return change;
    const heir = resolveTag(this.library, tagKey) ?? tag!;
    const moved = (row: Row | null) => (row && row.tag_id === tag ? { ...row, tag_id: heir } : row);
    return { ...change, before: moved(before), after: moved(after) };
  }

  private shapeOf(table: string): Shape {
    const { library, shapes } = this;
    if (!shapes.has(table)) {
      const parents = library
        .rows<Record<'parent' | 'column', string>>(
          'SELECT "table" AS parent, "from" AS "column" FROM pragma_foreign_key_list(?)',
          table,
        )
        .map((link) => ({ ...link, key: keysOf(library, link.parent)[0]! }));
      shapes.set(table, { keys: keysOf(library, table), parents });
    }
    return shapes.get(table)!;
  }
}
