import type { Library } from '../../db/library';
import { indexArticle } from '../../search/full-text';
import { storeStoryHashes, type Newcomer } from '../stories/grouping';
import type { PreparedArticle } from './prepare';

/** Before each statement SQLite copies every page that it will change, in case it fails, so several rows share one. */
const ROWS_A_STATEMENT = 16;

/** By the number of rows. */
const INSERTS = Array.from(
  { length: ROWS_A_STATEMENT + 1 },
  (
    _,
    rows,
  ) => `INSERT INTO articles (id, source_id, external_id, import_id, added_at, published, text_hash, story, url, title, body)
    VALUES ${Array(rows).fill('(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)').join()}`,
);

type NewArticle = PreparedArticle & Newcomer;

/** Whether a search for the first's versions or copies could find the second. */
const mayFind = (row: PreparedArticle, other: PreparedArticle) =>
  row.id === other.id ||
  row.textHash === other.textHash ||
  row.bodyKey === other.bodyKey ||
  row.storyHashes.some((hash) => other.storyHashes.includes(hash));

/** The articles that one transaction adds. Each has its key at once, but is in the library only after `write`. */
export class NewArticles {
  private readonly unwritten: NewArticle[] = [];
  private readonly values: unknown[] = [];
  private readonly unindexed: [key: number, row: NewArticle][] = [];

  constructor(
    private readonly library: Library,
    private readonly importId: string,
    private readonly addedAt: number,
  ) {}

  add(row: NewArticle, story: string): number {
    const { library, importId, addedAt } = this;
    const last =
      this.unindexed.at(-1)?.[0] ?? library.value<number>("SELECT seq FROM sqlite_sequence WHERE name = 'articles'");
    const key = (last ?? 0) + 1;
    this.values.push(
      key,
      row.sourceId,
      row.id,
      importId,
      addedAt,
      row.published,
      row.textHash,
      story,
      row.url,
      row.title,
      row.body,
    );
    this.unindexed.push([key, row]);
    storeStoryHashes(library, key, row);
    if (this.unwritten.push(row) === ROWS_A_STATEMENT) this.write();
    return key;
  }

  /** Call it before a row is looked up by its id, its text or its story. */
  writeAnyLike(row: PreparedArticle): void {
    if (this.unwritten.some((other) => mayFind(row, other))) this.write();
  }

  write(): void {
    const { length } = this.unwritten.splice(0);
    if (length > 0) this.library.run(INSERTS[length]!, ...this.values.splice(0));
  }

  /** Call it before each commit. The index comes last, since each insert of articles makes FTS5 write out what it holds. */
  finish(): void {
    this.write();
    for (const [key, row] of this.unindexed.splice(0)) indexArticle(this.library, key, row.indexed);
  }
}
