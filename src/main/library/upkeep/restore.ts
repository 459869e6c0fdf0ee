import { chmodSync, copyFileSync, existsSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type Database from 'better-sqlite3';
import { Problem, causeOf } from '../../../shared/problem';
import type { Backup } from '../../../shared/upkeep';
import { keepLaterModels } from './backed-up-models';
import { backupFile, databaseFile, fileBackup, flush, listBackups, makeOwnFolder, stampedName } from './backup-files';
import { damageMark, faultIn } from '../db/damage';
import { lockFile } from '../db/library';
import { tryLock } from '../db/locks';
import { MIGRATIONS } from '../db/migrations';
import { unmarkDeleted } from '../models/model-files';
import { TRAINING_STATE } from '../models/models';
import { whenFree } from '../../../shared/when-free';
import { openDatabase } from '../db/open-database';

/** Long enough for a service that is closing to let go. */
const WAIT_MS = 3000;

/** Closing also moves the log's last changes into the file. */
function faultOf(file: string): string | undefined {
  let db: Database.Database | undefined;
  try {
    if (statSync(file).size === 0) return 'it is empty';
    db = openDatabase(file);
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
function setAside(folder: string, isSound: boolean): void {
  const file = databaseFile(folder);
  if (isSound && !existsSync(`${file}-wal`)) return void fileBackup(folder, file, 'replaced');
  const aside = backupFile(folder, stampedName(folder, 'damaged'));
  for (const part of [file, `${file}-wal`, `${file}-shm`].filter((own) => existsSync(own))) {
    makeOwnFolder(aside);
    chmodSync(part, 0o600);
    whenFree(() => renameSync(part, join(aside, basename(part))));
  }
}

/** A training's state stays, so that the analyst can be told that it was given up. */
function clearCache(folder: string): void {
  const cache = join(folder, 'cache');
  for (const name of existsSync(cache) ? readdirSync(cache) : [])
    if (!name.endsWith(TRAINING_STATE)) rmSync(join(cache, name), { recursive: true, force: true });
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
    chmodSync(copy, 0o600);
    const fault = faultOf(copy);
    if (fault) throw new Problem('backupDamaged', { name: backup.name, cause: fault });
    const isSound = !faultOf(databaseFile(folder));
    const models = keepLaterModels(folder, copy, isSound ? databaseFile(folder) : undefined);
    flush(copy);
    setAside(folder, isSound);
    whenFree(() => renameSync(copy, databaseFile(folder)));
    rmSync(damageMark(folder), { force: true });
    for (const id of models) unmarkDeleted({ folder }, id);
    clearCache(folder);
    return backup;
  } finally {
    rmSync(copy, { force: true });
    lock.release();
  }
}
