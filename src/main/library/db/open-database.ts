import { resolve, toNamespacedPath } from 'node:path';
import Database from 'better-sqlite3';

/** Windows takes 259 characters, and SQLite adds endings such as -journal. */
const LONGEST_PLAIN_PATH = 240;
/** SQLite's own limit, less that ending. */
const MOST_BYTES = (process.platform === 'win32' ? 1040 : 512) - 8;

/** Node lifts Windows' limit on paths for its own calls, but SQLite has to be given the form that does. */
export function sqlitePath(file: string): string {
  const path = resolve(file).length > LONGEST_PLAIN_PATH ? toNamespacedPath(resolve(file)) : file;
  if (Buffer.byteLength(path) > MOST_BYTES)
    throw new Error(`the folder’s path is too long for SQLite, which takes ${MOST_BYTES} bytes with the file’s name`);
  return path;
}

export const openDatabase = (file: string, options?: Database.Options) => new Database(sqlitePath(file), options);
