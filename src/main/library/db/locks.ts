// Locks between processes. They are SQLite's, on empty files, so the system lets go of them when a process dies.
import { openDatabase } from './open-database';

export interface Lock {
  release(): void;
}

/** Undefined if another holds it. Any number may hold it `shared`. */
export function tryLock(file: string, mode: 'alone' | 'shared' = 'alone', timeout = 0): Lock | undefined {
  const db = openDatabase(file, { timeout });
  try {
    db.pragma('journal_mode = MEMORY');
    db.exec(mode === 'alone' ? 'BEGIN EXCLUSIVE' : 'BEGIN; SELECT * FROM sqlite_schema');
    return { release: () => void db.close() };
  } catch (error) {
    db.close();
    if ((error as NodeJS.ErrnoException).code === 'SQLITE_BUSY') return undefined;
    throw error;
  }
}
