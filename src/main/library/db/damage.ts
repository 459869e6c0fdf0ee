import { existsSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type Database from 'better-sqlite3';
import { Problem, causeOf, messageOf } from '../../../shared/problem';
import { databaseFile, listBackups } from '../upkeep/backup-files';

/** A larger library is read through before each backup instead, and whenever damage has been met. */
const CHECKED_AT_OPENING_BYTES = 2 ** 24;

// SQLite's words and the system's. Errors from other threads arrive as text.
const DAMAGED = /disk image is malformed|file is not a database|malformed database schema|fts5: corrupt/;
const FULL = /database or disk is full|disk I\/O error|ENOSPC|EDQUOT|EFBIG/;
const READ_ONLY = /readonly database|unable to open database file|EROFS/;

export const damageMark = (folder: string) => join(folder, 'needs-check');

export function damagedProblem(folder: string, cause: string): Problem {
  const [last] = listBackups(folder);
  return new Problem('libraryDamaged', {
    folder,
    cause,
    advice: last ? { code: 'restoreBackup', values: { when: last.createdAt.slice(0, 10) } } : { code: 'noBackup' },
  });
}

/** So that no process writes to the library again before it has passed a check. */
function markDamaged(folder: string): void {
  try {
    writeFileSync(damageMark(folder), '', { mode: 0o600 });
  } catch {}
}

export function faultIn(db: Database.Database): string | undefined {
  const verdict = db.transaction(() => {
    // FTS5 checks against the layout that it last read, and would take another connection's writes for damage.
    if (db.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'article_index'").get())
      db.prepare('SELECT rowid FROM article_index LIMIT 1').get();
    return String(db.pragma('quick_check(1)', { simple: true }));
  })();
  return verdict === 'ok' ? undefined : verdict.split('\n').at(-1);
}

export function requireSound(db: Database.Database, folder: string): void {
  const fault = faultIn(db);
  if (!fault) return rmSync(damageMark(folder), { force: true });
  markDamaged(folder);
  throw damagedProblem(folder, fault);
}

export const isDueForCheck = (folder: string) =>
  existsSync(damageMark(folder)) || statSync(databaseFile(folder)).size < CHECKED_AT_OPENING_BYTES;

/** Says what an unforeseen error means for the library, where it is one of storage. */
export function explainFault(folder: string, error: unknown): unknown {
  if (messageOf(error).code === 'libraryBusy') return new Problem('libraryBusy');
  if (messageOf(error).code !== 'unexpected') return error;
  const cause = causeOf(messageOf(error).values?.cause);
  if (DAMAGED.test(cause)) {
    markDamaged(folder);
    return damagedProblem(folder, cause);
  }
  if (FULL.test(cause)) return new Problem('diskFull', { folder, cause });
  const refused = READ_ONLY.test(cause) || (/EACCES|EPERM/.test(cause) && cause.includes(folder));
  return refused ? new Problem('libraryReadOnly', { folder, cause }) : error;
}
