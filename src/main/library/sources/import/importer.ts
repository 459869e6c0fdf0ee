import { setImmediate } from 'node:timers/promises';
import type { Split } from '../../../../shared/articles';
import type { ImportCounts } from '../../../../shared/importing';
import { indexArticle } from '../../search/full-text';
import type { Library } from '../../db/library';
import { dropEmptySources, ensureSource, type Source } from '../sources';
import { assignSplits } from '../../training/splits';
import { storeStoryHashes, storyFor } from '../stories/grouping';
import { ensureTag, newestTag, resolveTag } from '../../triage/tags';
import { StagedChangeStore } from './staged-change-store';
import { stageRow, applyStagedChange, newStagedChange, type ImportFacts } from './staged-changes';
import { findCopy, findVersions, type Candidate } from './match';
import type { PreparedArticle } from './prepare';
import { beginImport, type RunningImport } from './running-imports';
import { storeDetails } from './texts';
import { isUnwelcomed, markUnwelcomed } from './welcome-marks';

const UNDO_BATCH = 200;

export interface Imported extends ImportCounts {
  /** The articles that are new or changed, or that a broken-off import left untagged. */
  touched: number[];
}

/** One file or feed on its way in. */
interface Intake {
  number: number;
  source: Source;
  /** The sources of which this file has shown itself to be another version. */
  kin: Set<number>;
}

/**
 * One import, in short transactions. New articles are written as they come, stamped with the import's id.
 * Everything else waits for `finish`, when all the files have been read, so `undo` has only those to remove.
 * It counts as running until one of those two has been called and has ended.
 */
export class Importer {
  private readonly running: RunningImport;
  private readonly startedAt = Date.now();
  private readonly staged: StagedChangeStore;
  /** The tag names that each file uses. */
  private readonly tagsByFile: Set<string>[] = [];
  private rows = 0;

  constructor(private readonly library: Library) {
    this.staged = new StagedChangeStore(library);
    this.running = beginImport(library);
  }

  /** Returns a function that takes one file's articles, a batch at a time. */
  openSource(source: Source): (rows: PreparedArticle[]) => Promise<void> {
    const intake = { number: this.tagsByFile.push(new Set()) - 1, source, kin: new Set<number>() };
    return async (rows) => {
      this.learnKin(rows, intake);
      const texts = new Set(rows.map(({ textHash }) => textHash));
      await this.library.writeInSlices(rows, (row) => this.take(row, intake, texts));
    };
  }

  private learnKin(rows: PreparedArticle[], { number, kin }: Intake): void {
    const earlier = rows
      .flatMap((row) => (row.idKind ? [] : (findCopy(this.library, row, 0) ?? [])))
      .filter(({ id }) => this.staged.get(id)?.lastFile !== number);
    if (earlier.length >= rows.length / 2) for (const { sourceId } of earlier) kin.add(sourceId);
  }

  private take(row: PreparedArticle, { number, source, kin }: Intake, texts: Set<string>): void {
    const { library, staged } = this;
    const sourceId = ensureSource(library, { ...source, name: row.source ?? source.name });
    // Two rows of one file are never versions of each other, and a text that is still there has only moved.
    const mayBeVersion = ({ id, textHash }: Candidate) =>
      staged.get(id)?.lastFile !== number && (textHash === row.textHash || !texts.has(textHash));
    const copy = findCopy(library, row, sourceId);
    const stored = copy ?? findVersions(library, row, sourceId, kin).find(mayBeVersion);
    const { article, copyOf } = stored ? { article: stored.id } : this.insert(row, sourceId);

    const change =
      (stored && staged.get(article)) ?? newStagedChange(!stored, number, (stored?.sourceId ?? sourceId) === sourceId);
    const sameText = !stored || stored.textHash === row.textHash;
    // A copy with an earlier text is an old version, which a later one has overruled.
    if (sameText || !copy) {
      stageRow(change, row, { isEdit: !sameText, isRepeat: change.lastFile === number });
      for (const name of [...row.confirmed, ...row.rejected]) this.tagsByFile[number]!.add(name);
    }
    staged.put(article, { copyOf, ...change, lastFile: number });
    this.rows++;
  }

  private insert(row: PreparedArticle, sourceId: number): { article: number; copyOf?: number } {
    const { library } = this;
    const newcomer = { ...row, sourceId, time: row.published ?? this.startedAt };
    const { story, copyOf } = storyFor(library, newcomer);
    const { lastInsertRowid } = library.run(
      `INSERT INTO articles (source_id, external_id, import_id, added_at, published, text_hash, story, url, title, body)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
      [
        sourceId,
        row.id,
        this.running.id,
        this.startedAt,
        row.published,
        row.textHash,
        story,
        row.url,
        row.title,
        row.body,
      ],
    );
    const article = Number(lastInsertRowid);
    indexArticle(library, article, row.indexed);
    storeStoryHashes(library, article, newcomer);
    storeDetails(library, article, row);
    markUnwelcomed(library, article);
    return { article, copyOf };
  }

  private createTags(split?: Split): ImportFacts {
    const { library, tagsByFile } = this;
    return library.write(() => {
      const before = newestTag(library);
      const tagIds = new Map(
        tagsByFile
          .flatMap((names) => [...names])
          .map((name) => [name, resolveTag(library, name) ?? ensureTag(library, name)]),
      );
      return {
        split,
        tagIds,
        mentioned: new Set(tagIds.values()),
        newestTag: newestTag(library),
        bringsNewTags: tagsByFile.map((names) => [...names].some((name) => tagIds.get(name)! > before)),
      };
    });
  }

  /** Applies tags, reviews, edits and splits. Returns the counts of rows. */
  finish(split?: Split, onProgress?: (fraction: number) => void): Promise<Imported> {
    return this.applyStaged(split, onProgress).finally(() => this.running.end());
  }

  private async applyStaged(split?: Split, onProgress?: (fraction: number) => void): Promise<Imported> {
    const { library } = this;
    const facts = this.createTags(split);
    const touched: number[] = [];
    let [added, updated, done] = [0, 0, 0];
    await library.writeInSlices(this.staged.drain(), ([article, change]) => {
      const changed = applyStagedChange(library, article, change, facts);
      if (changed || isUnwelcomed(library, article)) touched.push(article);
      if (change.added) added++;
      else if (changed) updated++;
      onProgress?.(++done / this.rows);
    });
    await assignSplits(library);
    dropEmptySources(library);
    return { added, updated, unchanged: this.rows - added - updated, touched };
  }

  /** Removes the articles that this import added, but for any that the analyst has worked on meanwhile. */
  undo(): Promise<void> {
    return this.removeAdded().finally(() => this.running.end());
  }

  private async removeAdded(): Promise<void> {
    const sql = `DELETE FROM articles WHERE id IN (
      SELECT id FROM articles WHERE import_id = ? AND coalesce(reviewed_through, starred_at, note) IS NULL
      AND NOT EXISTS (SELECT 1 FROM decisions WHERE article_id = articles.id) LIMIT ${UNDO_BATCH})`;
    while (this.library.run(sql, this.running.id).changes > 0) await setImmediate();
    this.staged.discard();
    dropEmptySources(this.library);
  }

  hasArticles(): boolean {
    return Boolean(this.library.value('SELECT 1 FROM articles WHERE import_id = ?', this.running.id));
  }
}
