import { mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate, setTimeout } from 'node:timers/promises';
import type Database from 'better-sqlite3';
import { Problem, causeOf, messageOf } from '../../../shared/problem';
import { movePasswordsOut } from '../passwords/move-out';
import { databaseFile, listBackups, writeBackup } from '../upkeep/backup-files';
import { PIPELINE_TRIGGERS } from '../pipeline/triggers';
import { addSearchFunctions } from '../search/sql-functions';
import { damagedProblem, explainFault, isDueForCheck, requireSound } from './damage';
import { tryLock, type Lock } from './locks';
import { MIGRATIONS } from './migrations';
import { createForOwner, restrictToOwner } from './permissions';
import { openDatabase } from './open-database';

/** "TGWR", which tells a library from another program's database. */
const APPLICATION_ID = 0x54475752;
/** How long to wait for another process's write. */
export const BUSY_TIMEOUT_MS = 1000 * Number(/^[1-9]\d{0,5}$/.exec(process.env.TAGWIRE_WAIT_SECONDS ?? '')?.[0] ?? 30);
const RETRY_MS = 20;
/** A long write's transactions: short and with pauses while the analyst is at work, and otherwise long, which is far faster. */
const SLICE_MS = { attended: 6, unattended: 200 };
const ATTENDED_FOR_MS = 10_000;
const CHECKPOINT_PAGES = 1000;
/** A thread's long reads pass over each page once, so a large cache would only hold memory. */
const CACHE_KILOBYTES = { own: 48_000, searches: 48_000, longReads: 4000 };

/** Shared by all who have the library open, and held alone by a restore. */
export const lockFile = (folder: string) => join(folder, 'library.lock');

/** SQLite does not wait for this lock, which two processes meet when they both make or restore a library. */
function startWriteAheadLog(db: Database.Database): void {
  for (const end = Date.now() + BUSY_TIMEOUT_MS; ;) {
    try {
      return void db.pragma('journal_mode = WAL');
    } catch (error) {
      if (messageOf(error).code !== 'libraryBusy' || Date.now() > end) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}

/** An open library. The functions beside this file take one; nothing outside this folder writes SQL. */
export class Library {
  private readonly statements = new Map<string, Database.Statement>();

  private attendedUntil = 0;

  /** How many slices of long writes there have been. */
  slices = 0;

  /** If this is set, it is called after each slice of a long write, and sees to the checkpoints. */
  afterSlice: (() => Promise<void>) | undefined;

  private constructor(
    readonly folder: string,
    readonly db: Database.Database,
    private readonly lock?: Lock,
  ) {}

  static open(folder: string, migrations = MIGRATIONS): Library {
    let [db, lock]: [Database.Database?, Lock?] = [];
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      lock = tryLock(lockFile(folder), 'shared', BUSY_TIMEOUT_MS);
      if (!lock) throw new Problem('libraryInUse');
      if (!statSync(databaseFile(folder), { throwIfNoEntry: false })?.size && listBackups(folder).length > 0)
        throw damagedProblem(folder, 'library.sqlite is missing or empty');
      createForOwner(databaseFile(folder));
      db = openDatabase(databaseFile(folder), { timeout: BUSY_TIMEOUT_MS });
      const library = new Library(folder, db, lock);
      library.prepareSchema(migrations);
      // Otherwise each insert of an article copies the pages that it changes to a file. Upgrades sort too much for this.
      db.pragma('temp_store = MEMORY');
      if (migrations.length >= MIGRATIONS.length) db.exec(PIPELINE_TRIGGERS);
      return library;
    } catch (error) {
      db?.close();
      lock?.release();
      const explained = explainFault(folder, error);
      if (messageOf(explained).code === 'libraryDamaged') restrictToOwner(folder);
      throw explained instanceof Problem
        ? explained
        : new Problem('libraryUnreadable', { folder, cause: causeOf(error) });
    }
  }

  /** Another connection, for a thread of the process that has it open. */
  static join(folder: string, use: 'searches' | 'longReads' = 'longReads'): Library {
    const library = new Library(
      folder,
      openDatabase(databaseFile(folder), { timeout: BUSY_TIMEOUT_MS, fileMustExist: true }),
    );
    library.configure(CACHE_KILOBYTES[use]);
    return library;
  }

  private configure(cacheKilobytes: number): void {
    const { db } = this;
    startWriteAheadLog(db);
    db.pragma('synchronous = FULL');
    db.pragma('foreign_keys = ON');
    addSearchFunctions(db);
    db.pragma(`cache_size = -${cacheKilobytes}`);
  }

  private prepareSchema(migrations: string[]): void {
    const { db, folder } = this;
    const version = this.version();
    if (version > migrations.length) throw new Problem('libraryTooNew', { folder });
    const foreign = this.value(
      'SELECT application_id != ? AND EXISTS (SELECT 1 FROM sqlite_schema) FROM pragma_application_id',
      APPLICATION_ID,
    );
    if (foreign) throw new Error('library.sqlite belongs to another program');
    restrictToOwner(folder);

    const isOld = version > 0 && version < migrations.length;
    if (isOld || isDueForCheck(folder)) requireSound(db, folder);
    this.configure(CACHE_KILOBYTES.own);
    if (isOld) this.upgrade(migrations);
    else this.migrate(migrations);
  }

  private version(): number {
    return this.db.pragma('user_version', { simple: true }) as number;
  }

  /** One process at a time, since it also rewrites the backups. */
  private upgrade(migrations: string[]): void {
    const { db, folder } = this;
    const lock = tryLock(join(folder, 'upgrade.lock'), 'alone', BUSY_TIMEOUT_MS);
    if (!lock) throw new Problem('libraryBusy');
    try {
      if (this.version() >= migrations.length) return;
      movePasswordsOut(db, folder);
      writeBackup(db, folder, 'upgrade');
      this.migrate(migrations);
    } finally {
      lock.release();
      restrictToOwner(folder);
    }
  }

  private migrate(migrations: string[]): void {
    const { db } = this;
    while (this.version() < migrations.length) {
      this.write(() => {
        // Another process may have migrated while this one waited for the lock.
        const done = this.version();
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

  /** For SQL that is put together for one use, which is not worth keeping prepared. */
  once<Row>(sql: string): Database.Statement<[object], Row> {
    return this.db.prepare(sql);
  }

  /** A transaction that takes the write lock at once, so that it waits for other writers instead of failing. */
  write<T>(action: () => T): T {
    return this.db.transaction(action).immediate();
  }

  /** A write that someone waits for. It is safe in the log, and leaves the copying from there to `checkpoint` or a later write. */
  writePromptly<T>(action: () => T): T {
    this.db.pragma('wal_autocheckpoint = 0');
    try {
      return this.write(action);
    } finally {
      this.db.pragma(`wal_autocheckpoint = ${CHECKPOINT_PAGES}`);
    }
  }

  /** Returns false if a reader or another checkpoint kept it from copying the whole log. */
  checkpoint(): boolean {
    const [{ busy, log, checkpointed }] = this.db.pragma('wal_checkpoint(PASSIVE)') as [Record<string, number>];
    return !busy && checkpointed === log;
  }

  /** How many pages the log holds, and how many of those have been copied into the database. */
  logPages(): Record<'log' | 'checkpointed', number> {
    return this.rows<Record<'log' | 'checkpointed', number>>('PRAGMA wal_checkpoint(NOOP)')[0]!;
  }

  /** Changes whenever another connection has written. */
  othersVersion(): number {
    return this.value<number>('PRAGMA data_version')!;
  }

  /** Says that someone is waiting for answers. */
  attend(): void {
    this.attendedUntil = performance.now() + ATTENDED_FOR_MS;
  }

  get isAttended(): boolean {
    return performance.now() < this.attendedUntil;
  }

  /**
   * A long write as many short transactions, with other work let in between. They do not wait for the disk: a power
   * cut may lose the last few, whole, until the next ordinary write makes them all last.
   */
  async writeInSlices<T>(
    items: Iterable<T>,
    action: (item: T) => void,
    { beforeCommit = () => {} } = {},
  ): Promise<void> {
    const iterator = items[Symbol.iterator]();
    const slice = () => {
      const end = performance.now() + SLICE_MS[this.isAttended ? 'attended' : 'unattended'];
      let next = iterator.next();
      for (; !next.done; next = iterator.next()) {
        action(next.value);
        if (performance.now() >= end) break;
      }
      beforeCommit();
      return !next.done;
    };
    for (let more = true; more; await (more && this.isAttended ? setTimeout(SLICE_MS.attended) : setImmediate())) {
      this.db.pragma('synchronous = NORMAL');
      try {
        more = this.afterSlice ? this.writePromptly(slice) : this.write(slice);
      } finally {
        this.db.pragma('synchronous = FULL');
      }
      this.slices++;
      await this.afterSlice?.();
    }
  }

  /** Several queries on one unchanging view. */
  read<T>(action: () => T): T {
    return this.db.transaction(action).deferred();
  }

  close(): void {
    this.db.close();
    this.lock?.release();
  }
}
