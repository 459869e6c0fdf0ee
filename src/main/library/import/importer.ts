import { randomUUID } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { ImportCounts, IncomingArticle, Split } from '../../../shared/articles';
import { chunks } from '../../../shared/chunks';
import { indexArticle } from '../full-text';
import type { Library } from '../library';
import { assignSplits } from '../splits';
import { ensureTag, newestTag } from '../tags';
import { applyClaim, type Claim, type ImportFacts, type TagsOfFile } from './claims';
import { storyKey, textHash } from './identity';
import { findCopy, findEdited, type Candidate } from './match';

const BATCH = 500;

export interface Source {
  kind: 'file' | 'sample';
  name: string;
}

/**
 * One import, in short transactions. New articles are written as they come, stamped with the import's id.
 * Everything else waits for `finish`, when all the files have been read, so `undo` has only those to remove.
 */
export class Importer {
  private readonly id = randomUUID();
  private readonly startedAt = Date.now();
  private readonly claims = new Map<number, Claim>();
  private readonly files: TagsOfFile[] = [];
  private rows = 0;

  constructor(private readonly library: Library) {}

  /** Returns a function that takes one file's articles, a batch at a time. */
  openSource(source: Source): (rows: IncomingArticle[]) => void {
    const { library } = this;
    const kin = new Set<number>();
    const seen = new Set<number>();
    const file: TagsOfFile = new Set();
    this.files.push(file);
    return (rows) =>
      library.write(() => {
        const sourceIds = rows.map((row) => this.sourceId({ ...source, name: row.source ?? source.name }));
        const copies = rows.map((row, i) => findCopy(library, row, sourceIds[i]!)).filter((copy) => copy !== undefined);
        const earlier = copies.filter(({ id }) => !seen.has(id));
        if (earlier.length >= rows.length / 2) for (const { sourceId } of earlier) kin.add(sourceId);

        const texts = new Set(rows.map(textHash));
        // Two rows of one file are never versions of each other, and a text that is still there has only moved.
        const mayBeEdited = (stored: Candidate) => !seen.has(stored.id) && !texts.has(textHash(stored));

        rows.forEach((row, i) => {
          const sourceId = sourceIds[i]!;
          const copy = findCopy(library, row, sourceId);
          const edited = copy ? undefined : findEdited(library, row, sourceId, kin).find(mayBeEdited);
          const stored = copy ?? edited;
          const article = stored?.id ?? this.insert(row, sourceId);
          this.record(article, row, {
            stored,
            file,
            isEdit: Boolean(edited),
            ownSource: (stored?.sourceId ?? sourceId) === sourceId,
            repeated: seen.has(article),
          });
          seen.add(article);
        });
      });
  }

  private sourceId({ kind, name }: Source): number {
    const known = this.library.value<number>(
      "SELECT id FROM sources WHERE name = ? AND kind IN ('file', 'sample')",
      name,
    );
    return (
      known ?? Number(this.library.run('INSERT INTO sources (kind, name) VALUES (?, ?)', kind, name).lastInsertRowid)
    );
  }

  private insert(row: IncomingArticle, sourceId: number): number {
    const { lastInsertRowid } = this.library.run(
      `INSERT INTO articles (source_id, external_id, import_id, added_at, published, text_hash, story, url, title, body)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      [
        sourceId,
        row.id,
        this.id,
        this.startedAt,
        row.published,
        textHash(row),
        storyKey(row),
        row.url,
        row.title,
        row.body,
      ],
    );
    indexArticle(this.library, Number(lastInsertRowid), row);
    return Number(lastInsertRowid);
  }

  private record(
    article: number,
    row: IncomingArticle,
    match: { stored?: Candidate; file: TagsOfFile } & Record<'isEdit' | 'ownSource' | 'repeated', boolean>,
  ): void {
    const { stored, file, isEdit, ownSource, repeated } = match;
    const claim = this.claims.get(article) ?? {
      added: !stored,
      file,
      ownSource,
      edits: [],
      details: { url: null, published: null },
      verdicts: new Map<string, boolean>(),
      reviewed: false,
    };
    this.claims.set(article, claim);
    this.rows++;
    if (isEdit) claim.edits.push(row);
    // A row with an earlier text is an old version, which a later one has overruled.
    if (stored && !isEdit && textHash(stored) !== textHash(row)) return;
    for (const name of [...row.confirmed, ...row.rejected]) file.add(name);
    if (!repeated) claim.details = { url: row.url, published: row.published };
    for (const name of row.rejected) claim.verdicts.set(name, false);
    for (const name of row.confirmed) claim.verdicts.set(name, true);
    claim.reviewed ||= row.reviewed;
  }

  private createTags(split?: Split): ImportFacts {
    const { library } = this;
    const names = new Set(this.files.flatMap((file) => [...file]));
    return library.write(() => {
      const before = newestTag(library);
      const tagIds = new Map([...names].map((name) => [name, ensureTag(library, name)]));
      return {
        split,
        tagIds,
        mentioned: new Set(tagIds.values()),
        newestTag: newestTag(library),
        filesWithNewTags: new Set(this.files.filter((file) => [...file].some((name) => tagIds.get(name)! > before))),
      };
    });
  }

  /** Applies tags, reviews, edits and splits. Returns the counts of rows, and the articles that are new or changed. */
  async finish(
    split: Split | undefined,
    onProgress: (fraction: number) => void,
  ): Promise<ImportCounts & { touched: number[] }> {
    const facts = this.createTags(split);
    const touched: number[] = [];
    const batches = chunks([...this.claims], BATCH);
    for (const [index, batch] of batches.entries()) {
      this.library.write(() => {
        for (const [article, claim] of batch)
          if (applyClaim(this.library, article, claim, facts) || claim.added) touched.push(article);
      });
      onProgress((index + 1) / batches.length);
      await setImmediate();
    }
    assignSplits(this.library);
    this.dropEmptySources();
    const added = touched.filter((article) => this.claims.get(article)!.added).length;
    return { added, updated: touched.length - added, unchanged: this.rows - touched.length, touched };
  }

  /** Removes the articles that this import added, but for any that the analyst has worked on meanwhile. */
  async undo(): Promise<void> {
    const sql = `DELETE FROM articles WHERE id IN (
      SELECT id FROM articles WHERE import_id = ? AND reviewed_through IS NULL
        AND NOT EXISTS (SELECT 1 FROM decisions WHERE article_id = articles.id) LIMIT ${BATCH})`;
    while (this.library.run(sql, this.id).changes > 0) await setImmediate();
    this.dropEmptySources();
  }

  private dropEmptySources(): void {
    this.library.run(
      "DELETE FROM sources WHERE kind IN ('file', 'sample') AND NOT EXISTS (SELECT 1 FROM articles WHERE source_id = sources.id)",
    );
  }
}
