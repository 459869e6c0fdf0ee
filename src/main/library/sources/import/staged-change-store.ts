import type { Library } from '../../db/library';
import type { StagedChange } from './staged-types';

const PAGE = 500;

let stores = 0;

/** An import's staged changes, in a temporary table, since half a million would not fit in memory. */
export class StagedChangeStore {
  private readonly id = ++stores;

  constructor(private readonly library: Library) {
    library.run(`CREATE TEMP TABLE IF NOT EXISTS staged_changes (
      store INTEGER, article_id INTEGER, change TEXT NOT NULL, PRIMARY KEY (store, article_id)) WITHOUT ROWID`);
  }

  get(article: number): StagedChange | undefined {
    const json = this.library.value<string>(
      'SELECT change FROM staged_changes WHERE store = ? AND article_id = ?',
      this.id,
      article,
    );
    return json === undefined ? undefined : (JSON.parse(json) as StagedChange);
  }

  put(article: number, change: StagedChange): void {
    this.library.run(
      'INSERT OR REPLACE INTO staged_changes VALUES (?, ?, ?)',
      this.id,
      article,
      JSON.stringify(change),
    );
  }

  /** Gives out every change, and forgets it. */
  *drain(): Generator<[number, StagedChange]> {
    const sql = `DELETE FROM staged_changes WHERE store = @id AND article_id IN (SELECT article_id FROM staged_changes WHERE store = @id LIMIT ${PAGE})
      RETURNING article_id AS article, change`;
    const nextPage = () => this.library.rows<{ article: number; change: string }>(sql, { id: this.id });
    for (let page = nextPage(); page.length > 0; page = nextPage())
      for (const { article, change } of page) yield [article, JSON.parse(change) as StagedChange];
  }

  discard(): void {
    this.library.run('DELETE FROM staged_changes WHERE store = ?', this.id);
  }
}
