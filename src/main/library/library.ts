import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { Problem, causeOf } from '../../shared/problem';
import { MIGRATIONS } from './migrations';

/** "TGWR", which tells a library from another program's database. */
const APPLICATION_ID = 0x54475752;
/** How long to wait for another process's write. */
const BUSY_TIMEOUT_MS = 30_000;

/** An open library. The functions beside this file take one; nothing outside this folder writes SQL. */
export class Library {
  private readonly statements = new Map<string, Database.Statement>();

  private constructor(
    readonly folder: string,
    readonly db: Database.Database,
  ) {}

  static open(folder: string, migrations = MIGRATIONS): Library {
    let db: Database.Database | undefined;
    try {
      mkdirSync(folder, { recursive: true });
      db = new Database(join(folder, 'library.sqlite'), { timeout: BUSY_TIMEOUT_MS });
      const library = new Library(folder, db);
      library.prepareSchema(migrations);
      return library;
    } catch (error) {
      db?.close();
      throw error instanceof Problem ? error : new Problem('libraryUnreadable', { folder, cause: causeOf(error) });
    }
  }

  private prepareSchema(migrations: string[]): void {
    const { db } = this;
    const version = () => db.pragma('user_version', { simple: true }) as number;
    if (version() > migrations.length) throw new Problem('libraryTooNew', { folder: this.folder });
    const foreign = this.value(
      'SELECT application_id != ? AND EXISTS (SELECT 1 FROM sqlite_schema) FROM pragma_application_id',
      APPLICATION_ID,
    );
    if (foreign) throw new Error('library.sqlite belongs to another program');

    db.pragma('journal_mode = WAL');
    db.pragma('synchronous = FULL');
    db.pragma('foreign_keys = ON');
    while (version() < migrations.length) {
      this.write(() => {
        // Another process may have migrated while this one waited for the lock.
        const done = version();
        if (done >= migrations.length) return;
        db.exec(migrations[done]!);
        db.pragma(`application_id = ${APPLICATION_ID}`);
        db.pragma(`user_version = ${done + 1}`);
      });
    }
  }

  private statement(sql: string): Database.Statement {
    return this.statements.get(sql) ?? this.statements.set(sql, this.db.prepare(sql)).get(sql)!;
  }

  run(sql: string, ...values: unknown[]): Database.RunResult {
    return this.statement(sql).run(...values);
  }

  rows<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.statement(sql)
      .pluck(false)
      .all(...values) as Row[];
  }

  column<Value>(sql: string, ...values: unknown[]): Value[] {
    return this.statement(sql)
      .pluck()
      .all(...values) as Value[];
  }

  value<Value>(sql: string, ...values: unknown[]): Value | undefined {
    return this.statement(sql)
      .pluck()
      .get(...values) as Value | undefined;
  }

  /** A transaction that takes the write lock at once, so that it waits for other writers instead of failing. */
  write<T>(action: () => T): T {
    return this.db.transaction(action).immediate();
  }

  /** Several queries on one unchanging view. */
  read<T>(action: () => T): T {
    return this.db.transaction(action).deferred();
  }

  close(): void {
    this.db.close();
  }
}
