// A backup is a whole copy of the database. Model files never change, so they need none.
import {
  chmodSync,
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import type Database from 'better-sqlite3';
import { DateTime } from 'luxon';
import { Problem } from '../../../shared/problem';
import { BACKUP_REASONS, type Backup } from '../../../shared/upkeep';
import { holdModelFiles } from '../models/model-files';
import { newestFirst, recordBackup } from './backup-order';
import { whenFree } from '../../../shared/when-free';
import { openDatabase, sqlitePath } from '../db/open-database';

const STAMP = "yyyyMMdd'T'HHmmssSSS'Z'";
const NAME = new RegExp(`^(\\d{8}T\\d{9}Z)-(${BACKUP_REASONS.join('|')})\\.sqlite$`);
/** What a restore replaced may be the only copy of some work. Like a backup made by hand, it stays until it is deleted. */
const MOST_KEPT: Record<Backup['reason'], number> = { daily: 7, upgrade: 2, replaced: Infinity, manual: Infinity };
const ABANDONED_AFTER_MS = 60 * 60_000;

export const databaseFile = (folder: string) => join(folder, 'library.sqlite');
export const backupFile = (folder: string, name = '') => join(folder, 'backups', name);
export const makeOwnFolder = (path: string) => void mkdirSync(path, { recursive: true, mode: 0o700 });

/** A name in the backups folder that starts with the time, and that nothing there has. */
export function stampedName(folder: string, ending: string): string {
  for (let time = DateTime.utc(); ; time = time.plus(1)) {
    const name = `${time.toFormat(STAMP)}-${ending}`;
    if (!existsSync(backupFile(folder, name))) return name;
  }
}

const namesIn = (folder: string) => (existsSync(backupFile(folder)) ? readdirSync(backupFile(folder)) : []);

/** Newest first. */
export const listBackups = (folder: string): Backup[] =>
  newestFirst(
    folder,
    namesIn(folder).flatMap((name) => {
      const [, stamp, reason] = NAME.exec(name) ?? [];
      const createdAt = DateTime.fromFormat(stamp ?? '', STAMP, { zone: 'utc' }).toISO();
      const bytes = statSync(backupFile(folder, name), { throwIfNoEntry: false })?.size;
      return createdAt && bytes ? { name, reason: reason as Backup['reason'], createdAt, bytes } : [];
    }),
  );

export function flush(file: string): void {
  const handle = openSync(file, 'r+');
  try {
    fsyncSync(handle);
  } finally {
    closeSync(handle);
  }
}

/** Gives a whole file its place among the backups, and drops the oldest of its sort. */
export function fileBackup(folder: string, file: string, reason: Backup['reason']): Backup {
  makeOwnFolder(backupFile(folder));
  const [name, earlier] = [stampedName(folder, `${reason}.sqlite`), listBackups(folder)];
  chmodSync(file, 0o600);
  flush(file);
  recordBackup(folder, name, earlier);
  whenFree(() => renameSync(file, backupFile(folder, name)));
  // The upgrade of a restored library only repeats the backup that was restored, so it takes no other's place.
  const isRepeat = reason === 'upgrade' && earlier[0]?.reason === 'replaced';
  const others = isRepeat ? [] : earlier.filter((backup) => backup.reason === reason);
  for (const old of others.slice(MOST_KEPT[reason] - 1)) rmSync(backupFile(folder, old.name), { force: true });
  return listBackups(folder).find((backup) => backup.name === name)!;
}

export const hasRunningImport = (db: Database.Database) => Boolean(db.prepare('SELECT 1 FROM running_imports').get());

/** Only the copy itself can tell, since an import may begin just before it is taken. */
function requireWholeImports(file: string): void {
  const copy = openDatabase(file, { readonly: true });
  try {
    if (hasRunningImport(copy)) throw new Problem('importRunning');
  } finally {
    copy.close();
  }
}

/** Fails with `importRunning`, and keeps nothing, if the copy holds part of an import. */
export function writeBackup(db: Database.Database, folder: string, reason: Backup['reason']): Backup {
  makeOwnFolder(backupFile(folder));
  for (const file of namesIn(folder)
    .filter((name) => name.includes('.part'))
    .map((name) => backupFile(folder, name)))
    if (Math.abs(Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0)) > ABANDONED_AFTER_MS)
      rmSync(file, { force: true });
  const part = backupFile(folder, stampedName(folder, `${process.pid}.part`));
  // Until the backup is listed, nothing shows which models it needs.
  const modelFiles = holdModelFiles({ folder });
  try {
    writeFileSync(part, '', { mode: 0o600 });
    db.prepare('VACUUM INTO ?').run(sqlitePath(part));
    // An older format may keep no record of its imports.
    if (reason !== 'upgrade') requireWholeImports(part);
    return fileBackup(folder, part, reason);
  } finally {
    modelFiles.release();
    rmSync(part, { force: true });
  }
}
