import type { Split } from '../../../../shared/articles';
import type { ImportCounts } from '../../../../shared/importing';
import { paceIndex } from '../../search/full-text';
import type { Library } from '../../db/library';
import { wantPageIfDue } from '../full-articles';
import { dropEmptySources, ensureSource, type Source } from '../sources';
import { assignSplits } from '../../training/splits';
import { storyFor } from '../stories/grouping';
import { markNewCopy } from '../stories/inherit';
import { fillDescriptions } from '../../triage/tag-descriptions';
import { newestTag } from '../../triage/tags';
import { FEED_ORIGIN, fileOrigin, hasChangedText } from './given-texts';
import { adoptArticle, clearEndedHolds, holdArticle } from './holds';
import { StagedChangeStore } from './staged-change-store';
import { holdsWork, stageRow, applyStagedChange, newStagedChange } from './staged-changes';
import type { ImportFacts } from './staged-types';
import { countKnownTexts, isPlainlyNew, findByHeadline, findCopy, findVersions, type Candidate } from './match';
import { NewArticles } from './new-articles';
import type { PreparedArticle } from './prepare';
import { removeAddedArticles } from './removal';
import { recogniseRemovedItem } from './removed-items';
import { beginImport, type RunningImport } from './running-imports';
import { hasDetails, storeDetails } from './texts';
import { tagsNamed } from './verdicts';

export interface Imported extends ImportCounts {
  /** The articles that are new or changed. */
  touched: number[];
}

/** One file or feed on its way in. */
interface Intake {
  number: number;
  source: Source;
  /** For a feed or a watched file, what its texts are remembered under. */
  origin?: string;
  /** The sources of which this file has shown itself to be another version. */
  kin: Set<number>;
}

/** Rows that were read together. */
interface Batch {
  texts: Set<string>;
  /** Those looked up in this transaction. Between two, another import may drop one that is empty. */
  sources: Map<string, number>;
  added: NewArticles;
}

/**
 * One import, in short transactions. New articles are written as they come, stamped with the import's id.
 * Everything else waits for `finish`, when all the files have been read, so `undo` has only those to remove.
 * It counts as running until one of those two has been called and has ended.
 */
export class Importer {
  private readonly running: RunningImport;
  private readonly startedAt = Date.now();
  private readonly staged = new StagedChangeStore();
  /** The tag names that each file uses. */
  private readonly tagsByFile: Set<string>[] = [];
  private readonly descriptions = new Map<string, string>();
  private rows = 0;

  constructor(private readonly library: Library) {
    paceIndex(library);
    this.running = beginImport(library);
  }

  /** Returns a function that takes one file's articles, a batch at a time. A watched file also gives its path. */
  openSource(source: Source, watchedPath?: string): (rows: PreparedArticle[]) => Promise<void> {
    const origin = source.kind === 'feed' ? FEED_ORIGIN : watchedPath && fileOrigin(watchedPath);
    const intake = { number: this.tagsByFile.push(new Set()) - 1, source, origin, kin: new Set<number>() };
    return async (rows) => {
      this.learnKin(rows, intake);
      const texts = new Set(rows.map(({ textHash }) => textHash));
      const added = new NewArticles(this.library, this.running.id, this.startedAt);
      const batch: Batch = { texts, sources: new Map(), added };
      const beforeCommit = () => {
        batch.sources.clear();
        added.finish();
      };
      await this.library.writeInSlices(rows, (row) => this.take(row, intake, batch), { beforeCommit });
    };
  }

  private learnKin(rows: PreparedArticle[], { number, kin }: Intake): void {
    if (
      countKnownTexts(
        this.library,
        rows.map(({ textHash }) => textHash),
      ) <
      rows.length / 2
    )
      return;
    const earlier = rows
      .flatMap((row) => (row.idKind ? [] : (findCopy(this.library, row, 0) ?? [])))
      .filter(({ id }) => this.staged.get(id)?.lastFile !== number);
    if (earlier.length >= rows.length / 2) for (const { sourceId } of earlier) kin.add(sourceId);
  }

  private find(row: PreparedArticle, sourceId: number, { number, kin }: Intake, { texts, added }: Batch) {
    const { library, staged } = this;
    added.writeAnyLike(row);
    if (kin.size === 0 && isPlainlyNew(library, row, sourceId)) return {};
    added.write();
    // Two rows of one file are never versions of each other, and a text that is still there has only moved.
    const mayBeVersion = ({ id, textHash }: Candidate) =>
      staged.get(id)?.lastFile !== number && (textHash === row.textHash || !texts.has(textHash));
    const copy = findCopy(library, row, sourceId);
    const named = copy ? undefined : findByHeadline(library, row, sourceId);
    return { copy, named, stored: copy ?? named ?? findVersions(library, row, sourceId, kin).find(mayBeVersion) };
  }

  private take(row: PreparedArticle, intake: Intake, batch: Batch): void {
    const { library, staged } = this;
    const { number, source, origin } = intake;
    if (row.descriptions) for (const [tag, text] of Object.entries(row.descriptions)) this.descriptions.set(tag, text);
    const name = row.source ?? source.name;
    const sourceId = batch.sources.get(name) ?? ensureSource(library, { ...source, name });
    batch.sources.set(name, sourceId);
    const { copy, named, stored } = this.find(row, sourceId, intake, batch);
    if (!stored && source.kind === 'feed' && recogniseRemovedItem(library, sourceId, row)) return;
    const { id: article, copyOf } = stored ? { id: stored.id, copyOf: undefined } : this.insert(row, sourceId, batch);
    if (stored) holdArticle(library, this.running.id, article);
    else if (source.kind === 'feed') {
      batch.added.write();
      wantPageIfDue(library, article);
    }
    this.rows++;
    if (!stored && !copyOf && origin === undefined && !holdsWork(row)) return void staged.whole.set(article, number);

    const change =
      (stored && staged.get(article)) ?? newStagedChange(!stored, number, (stored?.sourceId ?? sourceId) === sourceId);
    const isRepeat = change.lastFile === number;
    const isLive = origin !== undefined && !isRepeat;
    const sameText = !stored || stored === named || stored.textHash === row.textHash;
    // In any other file, a copy with an earlier text is an old version, which a later one has overruled.
    const isNews = () => (isLive ? hasChangedText(library, article, origin, row.textHash) : undefined) ?? !copy;
    if (sameText || isNews()) {
      stageRow(change, row, { isEdit: !sameText, isRepeat });
      for (const tag of [...row.confirmed, ...row.rejected, ...(row.undecided ?? [])])
        this.tagsByFile[number]!.add(tag);
    }
    if (isLive) change.given[origin] = row.textHash;
    staged.put(article, { ...change, lastFile: number });
  }

  private insert(row: PreparedArticle, sourceId: number, { added }: Batch) {
    const { library } = this;
    const newcomer = Object.assign(row, { sourceId, time: row.published ?? this.startedAt });
    const { story, copyOf } = storyFor(library, newcomer);
    const article = added.add(newcomer, story);
    // A copy can be found through any article of its story.
    if (copyOf || hasDetails(row)) added.write();
    storeDetails(library, article, row);
    if (copyOf) markNewCopy(library, article, copyOf);
    return { id: article, copyOf };
  }

  private createTags(split?: Split): ImportFacts {
    const { library, tagsByFile } = this;
    return library.write(() => {
      const before = newestTag(library);
      const tags = new Map(tagsByFile.flatMap((names) => [...names]).map((name) => [name, tagsNamed(library, name)]));
      return {
        split,
        startedAt: this.startedAt,
        tags,
        mentioned: new Set([...tags.values()].map(({ current }) => current)),
        newestTag: newestTag(library),
        bringsNewTags: tagsByFile.map((names) => [...names].some((name) => tags.get(name)!.current > before)),
      };
    });
  }

  /** Applies tags, reviews, edits and splits. Returns the counts of rows. */
  finish(split?: Split, onProgress?: (fraction: number) => void): Promise<Imported> {
    return this.applyStaged(split, onProgress).finally(() => this.end());
  }

  private async applyStaged(split?: Split, onProgress?: (fraction: number) => void): Promise<Imported> {
    const { library, staged } = this;
    const facts = this.createTags(split);
    // A split is given to every article, so none is whole without it.
    if (split)
      await library.writeInSlices([...staged.whole.keys()], (article) => staged.put(article, staged.get(article)!));
    const touched = [...staged.whole.keys()];
    let [added, updated, done] = [touched.length, 0, touched.length];
    await library.writeInSlices(staged.changes(), ([article, change]) => {
      // A failed import may have handed it over.
      const isNew = change.added || this.owns(article);
      adoptArticle(library, this.running.id, article);
      const changed = applyStagedChange(library, article, change, facts);
      if (isNew || changed) touched.push(article);
      if (isNew) added++;
      else if (changed) updated++;
      onProgress?.(++done / this.rows);
    });
    fillDescriptions(library, this.descriptions);
    await assignSplits(library);
    dropEmptySources(library);
    return { added, updated, unchanged: this.rows - added - updated, touched };
  }

  private owns(article: number): boolean {
    return this.library.value('SELECT import_id FROM articles WHERE id = ?', article) === this.running.id;
  }

  /** Removes the articles that this import added, but for any that the analyst or another import has a use for. */
  async undo(): Promise<void> {
    try {
      await removeAddedArticles(this.library, this.running.id);
      dropEmptySources(this.library);
    } finally {
      await this.end();
    }
  }

  private async end(): Promise<void> {
    this.running.end();
    this.staged.discard();
    await clearEndedHolds(this.library);
  }

  hasArticles(): boolean {
    return Boolean(this.library.value('SELECT 1 FROM articles WHERE import_id = ?', this.running.id));
  }
}
