// Formats 2 and 3 kept feeds' passwords in the database. Each step here can be done again after a kill.
import { chmodSync, copyFileSync, existsSync, readdirSync, renameSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import type Database from 'better-sqlite3';
import { Problem } from '../../../shared/problem';
import { ownerOf, savePassword, type FeedLogin } from './entries';
import { backupFile, flush } from '../upkeep/backup-files';
import { GIVE_LIBRARY_ID } from '../db/format-4/feeds';
import { whenFree } from '../../../shared/when-free';
import { openDatabase } from '../db/open-database';

const ID = "SELECT value FROM settings WHERE name = 'libraryId'";
const WITH_LOGIN = 'FROM feeds WHERE user IS NOT NULL AND password IS NOT NULL';
const CLEAR = 'UPDATE feeds SET password = NULL';

const valueOf = (db: Database.Database, sql: string) => db.prepare(sql).pluck().get();

const hasPasswordColumn = (db: Database.Database) =>
  valueOf(db, "SELECT 1 FROM pragma_table_info('feeds') WHERE name = 'password'") !== undefined;

const isDamage = (error: unknown) => /^SQLITE_(CORRUPT|NOTADB)/.test((error as NodeJS.ErrnoException).code ?? '');

/** Undefined where the file is too damaged for it. */
function inDatabase<T>(file: string, action: (db: Database.Database) => T): T | undefined {
  const db = openDatabase(file, { fileMustExist: true });
  try {
    return action(db);
  } catch (error) {
    if (isDamage(error)) return undefined;
    throw error;
  } finally {
    db.close();
  }
}

/** A backup is written afresh, but a library that a restore replaced also has what was ever deleted from it. */
const mayHoldPasswords = (file: string) =>
  inDatabase(
    file,
    (db) =>
      hasPasswordColumn(db) &&
      (valueOf(db, `SELECT 1 ${WITH_LOGIN}`) || (file.includes('-replaced') && !valueOf(db, ID))),
  );

/** On a copy, so that a kill leaves the backup whole. It gets the library's id, so that its feeds log in after a restore. */
function clearBackup(file: string, id: string): void {
  const part = `${file}.part`;
  const { atime, mtime } = statSync(file);
  try {
    copyFileSync(file, part);
    chmodSync(part, 0o600);
    inDatabase(part, (db) => {
      db.pragma('journal_mode = MEMORY');
      // For a damaged one, which cannot be vacuumed.
      db.pragma('secure_delete = ON');
      db.exec(CLEAR);
      db.prepare("INSERT OR IGNORE INTO settings (name, value) VALUES ('libraryId', ?)").run(id);
      db.pragma('journal_mode = DELETE');
      db.exec('VACUUM');
    });
    utimesSync(part, atime, mtime);
    flush(part);
    whenFree(() => renameSync(part, file));
  } finally {
    rmSync(part, { force: true });
  }
}

function clearBackups(folder: string, id: string): void {
  const names = existsSync(backupFile(folder)) ? readdirSync(backupFile(folder)) : [];
  const files = names.filter((name) => /^\d{8}T\d{9}Z-/.test(name)).map((name) => backupFile(folder, name));
  const abandoned = [join(folder, 'restoring.part'), ...files.filter((file) => /\.part(-\w+)?$/.test(file))];
  for (const file of abandoned) rmSync(file, { force: true });
  for (const file of files) if (file.endsWith('.sqlite') && mayHoldPasswords(file)) clearBackup(file, id);
}

/** Saves the passwords outside the library, and then leaves no byte of them, or of earlier ones, in it or its backups. */
export function movePasswordsOut(db: Database.Database, folder: string): void {
  if (!hasPasswordColumn(db)) return;
  // By itself, since saved passwords must not be left under an id that was rolled back.
  db.exec(GIVE_LIBRARY_ID);
  const id = valueOf(db, ID) as string;
  db.transaction(() => {
    const feeds = db.prepare<[], FeedLogin & { password: string }>(
      `SELECT first_url AS firstUrl, url, user, password ${WITH_LOGIN}`,
    );
    for (const feed of feeds.all()) savePassword(ownerOf(id, folder), feed, feed.password);
    db.exec(CLEAR);
  }).immediate();
  // Deleted rows stay in the file's free space, and in its log.
  db.exec('VACUUM');
  if (db.pragma('wal_checkpoint(TRUNCATE)', { simple: true })) throw new Problem('libraryBusy');
  clearBackups(folder, id);
}
