import type { IncomingArticle, Split } from '../../../../shared/articles';
import type { Library } from '../../db/library';
import { inheritWork } from '../stories/inherit';
import { replaceText } from './texts';

/** All that an import's rows say about one article. Files go by their place in the import. */
export interface StagedChange {
  added: boolean;
  /** For a new article, one of the same story. */
  copyOf?: number;
  firstFile: number;
  lastFile?: number;
  /** Whether the rows come from the article's own source. */
  ownSource: boolean;
  edits: Pick<IncomingArticle, 'title' | 'body' | 'html'>[];
  details: Pick<IncomingArticle, 'url' | 'published'> & { note: string | null };
  /** Tag names, each confirmed or rejected. */
  verdicts: [string, boolean][];
  reviewed: boolean;
}

export interface ImportFacts {
  split?: Split;
  /** Every tag that the import names. */
  tagIds: Map<string, number>;
  mentioned: Set<number>;
  newestTag: number;
  /** For each file. */
  bringsNewTags: boolean[];
}

export const newStagedChange = (added: boolean, firstFile: number, ownSource: boolean): StagedChange => ({
  added,
  firstFile,
  ownSource,
  edits: [],
  details: { url: null, published: null, note: null },
  verdicts: [],
  reviewed: false,
});

export function stageRow(
  change: StagedChange,
  row: IncomingArticle,
  { isEdit, isRepeat }: Record<'isEdit' | 'isRepeat', boolean>,
): void {
  const { title, body, html, url, published, note = null } = row;
  if (isEdit) change.edits.push({ title, body, html });
  if (!isRepeat) change.details = { url, published, note };
  const verdicts = new Map(change.verdicts);
  for (const name of row.rejected) verdicts.set(name, false);
  for (const name of row.confirmed) verdicts.set(name, true);
  change.verdicts = [...verdicts];
  change.reviewed ||= row.reviewed;
}

/** A file corrects what files said. What the analyst decided in Tagwire stands. */
function applyVerdicts(
  library: Library,
  article: number,
  change: StagedChange,
  { tagIds, mentioned }: ImportFacts,
): boolean {
  // Of two names that have been merged, a confirmation counts.
  const wanted = new Map(
    change.verdicts
      .toSorted((a, b) => Number(a[1]) - Number(b[1]))
      .map(([name, confirmed]) => [tagIds.get(name)!, confirmed]),
  );
  const stored = library.rows<{ tag: number; confirmed: number; origin: string }>(
    'SELECT tag_id AS tag, confirmed, origin FROM decisions WHERE article_id = ?',
    article,
  );
  let changed = false;
  for (const { tag, confirmed, origin } of stored) {
    if (origin !== 'import' || wanted.get(tag) === Boolean(confirmed)) {
      wanted.delete(tag);
      // Another file's silence takes a tag away only if that file uses the tag elsewhere.
    } else if (confirmed && change.reviewed && (change.ownSource || mentioned.has(tag))) {
      library.run('DELETE FROM decisions WHERE article_id = ? AND tag_id = ?', article, tag);
      changed = true;
    }
  }
  for (const [tag, confirmed] of wanted)
    library.run(
      "INSERT OR REPLACE INTO decisions VALUES (?, ?, ?, 'import', ?)",
      article,
      tag,
      Number(confirmed),
      Date.now(),
    );
  return changed || wanted.size > 0;
}

/** Returns whether the article changed. */
export function applyStagedChange(
  library: Library,
  article: number,
  change: StagedChange,
  facts: ImportFacts,
): boolean {
  // An import that ran beside this one may have added the article, and been undone since.
  if (!library.value('SELECT 1 FROM articles WHERE id = ?', article)) return false;
  for (const edit of change.edits) replaceText(library, article, edit);
  if (change.edits.length > 0) library.run('UPDATE articles SET updated_at = ? WHERE id = ?', Date.now(), article);
  if (facts.split) library.run('UPDATE articles SET split_given = 1 WHERE id = ?', article);
  const retagged = applyVerdicts(library, article, change, facts);
  const { changes } = library.run(
    `UPDATE articles SET (url, published, note, split, reviewed_through) = (new.url, new.published, new.note, new.split, new.through)
     FROM (
       SELECT coalesce(@url, url) AS url, coalesce(@published, published) AS published,
         coalesce(note, @note) AS note, coalesce(@split, split) AS split,
         iif(@reviewed AND NOT reopened AND (@afresh OR reviewed_through IS NULL), @through, reviewed_through) AS through
       FROM articles WHERE id = @article) new
     WHERE id = @article AND (articles.url, articles.published, articles.note, articles.split, reviewed_through)
       IS NOT (new.url, new.published, new.note, new.split, new.through)`,
    {
      ...change.details,
      article,
      split: facts.split ?? null,
      reviewed: Number(change.reviewed),
      // The same file again is no new review, and must not turn tags made since into negatives.
      afresh: Number(retagged || (change.ownSource && facts.bringsNewTags[change.firstFile])),
      through: facts.newestTag,
    },
  );
  if (change.copyOf) inheritWork(library, article, change.copyOf, !change.reviewed && change.verdicts.length === 0);
  return change.edits.length > 0 || retagged || changes > 0;
}
