import type { Library } from '../db/library';
import { RECENT } from './sweeps';
import { STAGE_NAMES, worksByTime, type StageName } from './triggers';

/** The rows of one stage that one import brought. Those that no import brought have an empty id. */
export interface PendingGroup {
  stage: StageName;
  importId: string;
  newest: number;
}

export interface PendingRow {
  importId: string;
  key: number;
  revision: number;
}

const OF_GROUP = 'FROM pending WHERE stage = ? AND import_id = ? AND NOT is_set_aside';
const OF_ROW = 'stage = @stage AND import_id = @importId AND article_id = @key AND revision = @revision';

/** The groups that can be worked on. It steps from one to the next, so a running import's many rows cost nothing. */
export function readyGroups(library: Library): PendingGroup[] {
  const running = library.column<string>('SELECT id FROM running_imports');
  return STAGE_NAMES.flatMap((stage) =>
    library
      .column<string>(
        `WITH RECURSIVE ids (id) AS (
           SELECT min(import_id) FROM pending WHERE stage = @stage
           UNION ALL SELECT (SELECT min(import_id) FROM pending WHERE stage = @stage AND import_id > id) FROM ids WHERE id NOT NULL)
         SELECT id FROM ids WHERE id NOT NULL`,
        { stage },
      )
      .filter((importId) => !running.includes(importId))
      .flatMap((importId) => {
        const newest = library.value<number>(
          `SELECT article_id ${OF_GROUP} ORDER BY article_id DESC LIMIT 1`,
          stage,
          importId,
        );
        return newest === undefined ? [] : { stage, importId, newest };
      }),
  );
}

/** The newest first. */
export function pendingRows(library: Library, { stage, importId }: PendingGroup, limit: number): PendingRow[] {
  const read = (order: string) =>
    library.rows<PendingRow>(
      `SELECT import_id AS importId, article_id AS key, revision ${OF_GROUP} ${order} article_id DESC LIMIT ?`,
      [stage, importId, limit],
    );
  const byTime = worksByTime(stage) ? read('AND time IS NOT NULL ORDER BY time DESC,') : [];
  return byTime.length > 0 ? byTime : read('ORDER BY');
}

/** Returns false, and leaves the row, if the work has been asked for again since the row was read. */
export const clearPending = (library: Library, stage: StageName, row: PendingRow) =>
  library.run(`DELETE FROM pending WHERE ${OF_ROW}`, { stage, ...row }).changes > 0;

/** It is tried again when it next changes, and by the next sweep. */
export function setAside(library: Library, stage: StageName, key: number): void {
  library.run(
    "INSERT OR IGNORE INTO pending (stage, import_id, article_id, is_set_aside) VALUES (?, '', ?, 1)",
    stage,
    key,
  );
}

export function clearSetAside(library: Library, stage: StageName, keys: number[]): void {
  library.run(
    `DELETE FROM pending WHERE stage = ? AND import_id = '' AND is_set_aside AND article_id BETWEEN ? AND ?`,
    [stage, keys.at(-1) ?? 0, keys[0] ?? 0],
  );
}

/** How many articles some stage has yet to work on, apart from those of running imports. */
export const countWaiting = (library: Library) =>
  library.read(() => {
    const cursor = library.value<number>('SELECT coalesce(max(cursor), 0) FROM sweeps WHERE scope != ?', RECENT.scope)!;
    const swept =
      cursor &&
      library.value<number>('SELECT count(*) FROM articles INDEXED BY articles_by_arrival WHERE +id <= ?', cursor)!;
    const queued = library.value<number>(
      `SELECT count(DISTINCT article_id) FROM json_each(?) g
       CROSS JOIN pending ON stage = g.value ->> 'stage' AND import_id = g.value ->> 'importId'
       WHERE article_id > ? AND NOT is_set_aside`,
      JSON.stringify(readyGroups(library)),
      cursor,
    )!;
    return swept + queued;
  });
