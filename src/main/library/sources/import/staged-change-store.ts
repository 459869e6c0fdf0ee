import Database from 'better-sqlite3';
import { newStagedChange } from './staged-changes';
import type { StagedChange } from './staged-types';

const PAGE = 500;

function openScratch() {
  // With no name, SQLite spills it to a file that nobody else can open, and that goes when it is closed.
  const db = new Database('');
  db.exec('PRAGMA journal_mode = OFF; CREATE TABLE changes (article INTEGER PRIMARY KEY, change TEXT NOT NULL)');
  // It is never committed, since each commit would write to that file.
  db.exec('BEGIN');
  return {
    db,
    get: db.prepare<[number], string>('SELECT change FROM changes WHERE article = ?').pluck(),
    put: db.prepare('INSERT OR REPLACE INTO changes VALUES (?, ?)'),
    after: db.prepare<[number], { article: number; change: string }>(
      `SELECT * FROM changes WHERE article > ? ORDER BY article LIMIT ${PAGE}`,
    ),
  };
}

/** An import's staged changes, in a database of their own, since half a million would not fit in memory. */
export class StagedChangeStore {
  private scratch: ReturnType<typeof openScratch> | undefined;
  /** New articles whose row said no more than was stored with them, as most do, each with its file. */
  readonly whole = new Map<number, number>();

  get(article: number): StagedChange | undefined {
    const file = this.whole.get(article);
    if (file !== undefined) return { ...newStagedChange(true, file, true), lastFile: file };
    const json = this.scratch?.get.get(article);
    return json === undefined ? undefined : (JSON.parse(json) as StagedChange);
  }

  put(article: number, change: StagedChange): void {
    this.whole.delete(article);
    (this.scratch ??= openScratch()).put.run(article, JSON.stringify(change));
  }

  /** In the order of the articles, and without the `whole` ones. */
  *changes(): Generator<[number, StagedChange]> {
    const pageAfter = (article: number) => this.scratch?.after.all(article) ?? [];
    for (let page = pageAfter(0); page.length > 0; page = pageAfter(page.at(-1)!.article))
      for (const { article, change } of page) yield [article, JSON.parse(change) as StagedChange];
  }

  discard(): void {
    this.scratch?.db.close();
    this.scratch = undefined;
  }
}
