import { Problem } from '../../../shared/problem';
import type { Step } from '../../../shared/triage';
import type { Library } from './library';

const MOST_STEPS = 200;

/** The tables that hold the analyst's work. Rules' matches and mentions are worked out again instead. */
// prettier-ignore
const TABLES = [
  'tags', 'former_names', 'decisions', 'suggestions', 'answered', 'model_tags',
  'rules', 'companies', 'saved_views', 'saved_reports',
];
// prettier-ignore
const ARTICLE_COLUMNS = [
  'reviewed_through', 'reopened', 'split', 'split_given', 'taught_at', 'read_at', 'starred_at', 'archived_at', 'note',
];

interface Entry {
  id: number;
  step: Step;
  /** Brings what follows from the change up to date, after an undo or a redo as well. */
  settle?: () => Promise<void>;
}

function trigger(name: string, event: string, when: string, inverse: string, values: string[]): string {
  return `CREATE TEMP TRIGGER "undo ${name}" AFTER ${event} WHEN recording() AND ${when} BEGIN
    INSERT INTO undo_log VALUES (recording(), '${inverse}', json_array(${values.join(', ')})); END;`;
}

function columnTrigger(table: string, column: string, keys: string[]): string {
  const inverse = `UPDATE ${table} SET ${column} = ? WHERE ${keys.map((key) => `${key} = ?`).join(' AND ')}`;
  const values = [`old.${column}`, ...keys.map((key) => `new.${key}`)];
  return trigger(
    `${table} ${column}`,
    `UPDATE OF ${column} ON main.${table}`,
    `old.${column} IS NOT new.${column}`,
    inverse,
    values,
  );
}

function tableTriggers(library: Library, table: string): string[] {
  const info = library.rows<{ name: string; pk: number }>('SELECT name, pk FROM pragma_table_info(?)', table);
  const [columns, keys] = [info, info.filter(({ pk }) => pk)].map((some) => some.map(({ name }) => name)) as [
    string[],
    string[],
  ];
  // An import may have used a new tag meanwhile.
  const guard = table === 'tags' ? ' AND id NOT IN (SELECT tag_id FROM decisions WHERE tag_id = tags.id)' : '';
  const remove = `DELETE FROM ${table} WHERE ${keys.map((key) => `${key} = ?`).join(' AND ')}${guard}`;
  const restore = `INSERT OR IGNORE INTO ${table} VALUES (${columns.map(() => '?').join(', ')})`;
  return [
    trigger(
      `${table} insert`,
      `INSERT ON main.${table}`,
      '1',
      remove,
      keys.map((key) => `new.${key}`),
    ),
    trigger(
      `${table} delete`,
      `DELETE ON main.${table}`,
      '1',
      restore,
      columns.map((column) => `old.${column}`),
    ),
    ...columns.filter((column) => !keys.includes(column)).map((column) => columnTrigger(table, column, keys)),
  ];
}

/**
 * Undo and redo, for as long as the library is open. While a change is recorded, triggers log the inverse of each row
 * that it writes, so no change needs undoing code of its own. It must never change a key, nor write with OR REPLACE.
 */
export class History {
  private done: Entry[] = [];
  private undone: Entry[] = [];
  private lastId = 0;
  private recording = 0;

  constructor(private readonly library: Library) {
    library.db.function('recording', () => this.recording);
    library.db.exec(`
      CREATE TEMP TABLE undo_log (step INTEGER, inverse TEXT, arguments TEXT);
      CREATE INDEX temp.undo_log_by_step ON undo_log (step);
      ${TABLES.flatMap((table) => tableTriggers(library, table)).join('')}
      ${ARTICLE_COLUMNS.map((column) => columnTrigger('articles', column, ['id'])).join('')}`);
  }

  async record(step: Step, change: () => void, settle?: Entry['settle']): Promise<void> {
    const id = this.logged(change);
    if (this.library.value('SELECT 1 FROM undo_log WHERE step = ?', id)) {
      this.done.push({ id, step, settle });
      this.forget([...this.undone.splice(0), ...this.done.splice(0, this.done.length - MOST_STEPS)]);
    }
    await settle?.();
  }

  undo = () => this.reverse(this.done, this.undone);

  redo = () => this.reverse(this.undone, this.done);

  private async reverse(from: Entry[], to: Entry[]): Promise<Step | null> {
    const { library } = this;
    const entry = from.pop();
    if (!entry) return null;
    const sql = 'SELECT inverse, arguments FROM undo_log WHERE step = ? ORDER BY rowid DESC';
    try {
      const id = this.logged(() => {
        library.db.pragma('defer_foreign_keys = ON');
        for (const row of library.rows<Record<'inverse' | 'arguments', string>>(sql, entry.id))
          library.run(row.inverse, JSON.parse(row.arguments));
      });
      to.push({ ...entry, id });
    } catch (error) {
      if (String((error as { code?: string }).code).startsWith('SQLITE_CONSTRAINT')) throw new Problem('cannotUndo');
      from.push(entry);
      throw error;
    }
    this.forget([entry]);
    await entry.settle?.();
    return entry.step;
  }

  private logged(change: () => void): number {
    this.recording = ++this.lastId;
    try {
      this.library.writePromptly(change);
      return this.recording;
    } finally {
      this.recording = 0;
    }
  }

  private forget(entries: Entry[]): void {
    for (const { id } of entries) this.library.run('DELETE FROM undo_log WHERE step = ?', id);
  }
}
