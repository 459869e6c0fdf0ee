import type Database from 'better-sqlite3';

/** The functions that searches and their migration call from SQL. */
export function addSearchFunctions(db: Database.Database): void {
  db.function('regexp', { deterministic: true }, (pattern, text) =>
    Number(new RegExp(String(pattern), 'iu').test(String(text))),
  );
}
