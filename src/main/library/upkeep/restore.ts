import { copyFileSync, existsSync, mkdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import Database from 'better-sqlite3';
import { Problem, causeOf } from '../../../shared/problem';
import type { Backup } from '../../../shared/upkeep';
import { backupFile, databaseFile, fileBackup, flush, listBackups, stampNow } from './backup-files';
import { damageMark, faultIn } from '../db/damage';
import { lockFile } from '../db/library';
import { tryLock } from '../db/locks';
import { MIGRATIONS } from '../db/migrations';

/** Long enough for a service that is closing to let go. */
const WAIT_MS = 3000;

/** Closing also moves the log's last changes into the file. */
function faultOf(file: string): string | undefined {
  let db: Database.Database | undefined;
  try {
    if (statSync(file).size === 0) return 'it is empty';
    db = new Database(file);
    if ((db.pragma('user_version', { simple: true }) as number) > MIGRATIONS.length)
      return 'it is from a newer Tagwire';
    return faultIn(db);
  } catch (error) {
    return causeOf(error);
  } finally {
    db?.close();
  }
}

/** A sound library becomes a backup itself. A damaged one is kept with its log, for rescue. */
function setAside(folder: string): void {
  const file = databaseFile(folder);
  if (!faultOf(file) && !existsSync(`${file}-wal`)) return void fileBackup(folder, file, 'replaced');
  const aside = backupFile(folder, `${stampNow()}-damaged`);
  for (const part of [file, `${file}-wal`, `${file}-shm`].filter((own) => existsSync(own))) {
    mkdirSync(aside, { recursive: true });
    renameSync(part, join(aside, basename(part)));
  }
}

/** Puts a backup in the library's place: by default the newest, other than what an earlier restore replaced. */
export function restoreBackup(folder: string, name?: string): Backup {
  const backup = listBackups(folder).find((own) => (name ? own.name === basename(name) : own.reason !== 'replaced'));
  if (!backup) throw new Problem(name ? 'unknownBackup' : 'noBackup', { name: name ?? '' });
  const lock = tryLock(lockFile(folder), 'alone', WAIT_MS);
  if (!lock) throw new Problem('libraryInUse');
  const copy = join(folder, 'restoring.part');
  try {
    copyFileSync(backupFile(folder, backup.name), copy);
    const fault = faultOf(copy);
    if (fault) throw new Problem('backupDamaged', { name: backup.name, cause: fault });
    flush(copy);
    setAside(folder);
    renameSync(copy, databaseFile(folder));
    for (const stale of [damageMark(folder), join(folder, 'cache')]) rmSync(stale, { recursive: true, force: true });
    return backup;
  } finally {
    rmSync(copy, { force: true });
    lock.release();
  }
}
