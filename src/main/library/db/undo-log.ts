// While a step is recorded, triggers log each row that it writes, as it was before and after.
import type { Library } from './library';

/** The tables that hold the analyst's work. What follows from it is the pipeline's, and is worked out again. */
// prettier-ignore
const TABLES = [
  'tags', 'former_names', 'decisions', 'undecided', 'answered', 'model_tags',
  'rules', 'companies', 'dismissed_mentions', 'saved_views', 'saved_reports',
  'notes', 'note_items', 'note_articles', 'note_templates', 'highlights',
  'article_events', 'lowered_articles', 'spot_checks', 'tag_history',
];
// prettier-ignore
const ARTICLE_COLUMNS = [
  'reviewed_through', 'reopened', 'split', 'split_given', 'taught_at', 'read_at', 'starred_at', 'archived_at', 'note',
];
/** Columns that make sense only together. Any other is logged and put back by itself. */
const GROUPS: Record<string, string[]> = { tags: ['name', 'key'], decisions: ['confirmed', 'origin', 'decided_at'] };

export type Row = Record<string, string | number | null>;

/** An insert has no `before`, and a delete no `after`. An update has only the keys and the columns that changed. */
export interface LoggedChange {
  table: string;
  before: Row | null;
  after: Row | null;
  /** The key of the row's tag, by which to find its heir should that tag be merged into another. */
  tagKey: string | null;
}

function trigger(table: string, event: 'INSERT' | 'DELETE' | 'UPDATE', columns: string[], watched: string[] = []) {
  const row = (side: string) => `json_object(${columns.map((column) => `'${column}', ${side}.${column}`).join(', ')})`;
  const [before, after] = [event === 'INSERT' ? 'NULL' : row('old'), event === 'DELETE' ? 'NULL' : row('new')];
  const tagKey = columns.includes('tag_id')
    ? `(SELECT key FROM tags WHERE id = ${event === 'INSERT' ? 'new' : 'old'}.tag_id)`
    : 'NULL';
  const differs = watched.map((column) => `old.${column} IS NOT new.${column}`).join(' OR ') || '1';
  const on = watched.length > 0 ? `${event} OF ${watched.join(', ')}` : event;
  return `CREATE TEMP TRIGGER "undo ${table} ${on}" AFTER ${on} ON main.${table} WHEN recording() AND (${differs}) BEGIN
    INSERT INTO undo_log VALUES (recording(), '${table}', ${before}, ${after}, ${tagKey}); END;`;
}

export const keysOf = (library: Library, table: string) =>
  library.column<string>('SELECT name FROM pragma_table_info(?) WHERE pk', table);

function tableTriggers(library: Library, table: string): string[] {
  const columns = library.column<string>('SELECT name FROM pragma_table_info(?)', table);
  const [keys, group = []] = [keysOf(library, table), GROUPS[table]];
  const singles = columns.filter((column) => !keys.includes(column) && !group.includes(column));
  return [
    trigger(table, 'INSERT', columns),
    trigger(table, 'DELETE', columns),
    ...[group, ...singles.map((column) => [column])]
      .filter((watched) => watched.length > 0)
      .map((watched) => trigger(table, 'UPDATE', [...keys, ...watched], watched)),
  ];
}

/** `recording` gives the step that is being recorded, or 0. */
export function startUndoLog(library: Library, recording: () => number): void {
  library.db.function('recording', recording);
  library.db.exec(`
    CREATE TEMP TABLE undo_log (step INTEGER, table_name TEXT, row_before TEXT, row_after TEXT, tag_key TEXT);
    CREATE INDEX temp.undo_log_by_step ON undo_log (step);
    ${TABLES.flatMap((table) => tableTriggers(library, table)).join('')}
    ${ARTICLE_COLUMNS.map((column) => trigger('articles', 'UPDATE', ['id', column], [column])).join('')}`);
}

const parsed = (json: string | null) => (json === null ? null : (JSON.parse(json) as Row));

/** The last one first. */
export function* changesOf(library: Library, step: number): Generator<LoggedChange> {
  const rows = library.rows<Pick<LoggedChange, 'table' | 'tagKey'> & Record<'old' | 'new', string | null>>(
    `SELECT table_name AS "table", row_before AS old, row_after AS new, tag_key AS tagKey
     FROM undo_log WHERE step = ? ORDER BY rowid DESC`,
    step,
  );
  for (const row of rows)
    yield { table: row.table, tagKey: row.tagKey, before: parsed(row.old), after: parsed(row.new) };
}

export const hasChanges = (library: Library, step: number) =>
  Boolean(library.value('SELECT 1 FROM undo_log WHERE step = ?', step));

export function forgetChanges(library: Library, step: number): void {
  library.run('DELETE FROM undo_log WHERE step = ?', step);
}
