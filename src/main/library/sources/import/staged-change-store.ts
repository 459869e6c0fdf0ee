import type { Library } from '../../db/library';
import type { Claim } from './staged-changes';

const PAGE = 500;

let stores = 0;

/** An import's claims, in a temporary table, since half a million would not fit in memory. */
export class ClaimStore {
  private readonly id = ++stores;

  constructor(private readonly library: Library) {
    library.run(`CREATE TEMP TABLE IF NOT EXISTS claims (
      store INTEGER, article_id INTEGER, claim TEXT NOT NULL, PRIMARY KEY (store, article_id)) WITHOUT ROWID`);
  }

  get(article: number): Claim | undefined {
    const json = this.library.value<string>(
      'SELECT claim FROM claims WHERE store = ? AND article_id = ?',
      this.id,
      article,
    );
    return json === undefined ? undefined : (JSON.parse(json) as Claim);
  }

  put(article: number, claim: Claim): void {
    this.library.run('INSERT OR REPLACE INTO claims VALUES (?, ?, ?)', this.id, article, JSON.stringify(claim));
  }

  /** Gives out every claim, and forgets it. */
  *drain(): Generator<[number, Claim]> {
    const sql = `DELETE FROM claims WHERE store = @id AND article_id IN (SELECT article_id FROM claims WHERE store = @id LIMIT ${PAGE})
      RETURNING article_id AS article, claim`;
    const nextPage = () => this.library.rows<{ article: number; claim: string }>(sql, { id: this.id });
    for (let page = nextPage(); page.length > 0; page = nextPage())
      for (const { article, claim } of page) yield [article, JSON.parse(claim) as Claim];
  }

  discard(): void {
    this.library.run('DELETE FROM claims WHERE store = ?', this.id);
  }
}
