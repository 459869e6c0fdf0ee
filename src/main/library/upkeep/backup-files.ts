// A backup is a whole copy of the database. Model files never change, so they need none.
import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs';
import { join } from 'node:path';
import type Database from 'better-sqlite3';
import { DateTime } from 'luxon';
import { BACKUP_REASONS, type Backup } from '../../../shared/upkeep';

const STAMP = "yyyyMMdd'T'HHmmssSSS'Z'";
const NAME = new RegExp(`^(\\d{8}T\\d{9}Z)-(${BACKUP_REASONS.join('|')})\\.sqlite$`);
/** Those that the analyst made stay until the analyst deletes them. */
const MOST_KEPT: Record<Backup['reason'], number> = { daily: 7, upgrade: 2, replaced: 3, manual: Infinity };
const ABANDONED_AFTER_MS = 60 * 60_000;

export const databaseFile = (folder: string) => join(folder, 'library.sqlite');
export const backupFile = (folder: string, name = '') => join(folder, 'backups', name);
export const stampNow = () => DateTime.utc().toFormat(STAMP);

const namesIn = (folder: string) => (existsSync(backupFile(folder)) ? readdirSync(backupFile(folder)) : []);

/** Newest first. */
export const listBackups = (folder: string): Backup[] =>
  namesIn(folder)
    .sort()
    .reverse()
    .flatMap((name) => {
      const [, stamp, reason] = NAME.exec(name) ?? [];
      const createdAt = DateTime.fromFormat(stamp ?? '', STAMP, { zone: 'utc' }).toISO();
      const bytes = statSync(backupFile(folder, name), { throwIfNoEntry: false })?.size;
      return createdAt && bytes ? { name, reason: reason as Backup['reason'], createdAt, bytes } : [];
    });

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
  mkdirSync(backupFile(folder), { recursive: true });
  const name = `${stampNow()}-${reason}.sqlite`;
  flush(file);
  renameSync(file, backupFile(folder, name));
  const all = listBackups(folder);
  const others = all.filter((backup) => backup.reason === reason && backup.name !== name);
  for (const old of others.slice(MOST_KEPT[reason] - 1)) rmSync(backupFile(folder, old.name), { force: true });
  return all.find((backup) => backup.name === name)!;
}

export function writeBackup(db: Database.Database, folder: string, reason: Backup['reason']): Backup {
  mkdirSync(backupFile(folder), { recursive: true });
  for (const file of namesIn(folder)
    .filter((name) => name.includes('.part'))
    .map((name) => backupFile(folder, name)))
    if (Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) > ABANDONED_AFTER_MS)
      rmSync(file, { force: true });
  const part = backupFile(folder, `${stampNow()}-${process.pid}.part`);
  try {
    db.prepare('VACUUM INTO ?').run(part);
    return fileBackup(folder, part, reason);
  } finally {
    rmSync(part, { force: true });
  }
}
