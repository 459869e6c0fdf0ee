import type { Split } from '../../../shared/articles';
import { dropDecision, putDecision } from '../decisions';
import { indexArticle } from '../full-text';
import type { Library } from '../library';
import { textHash, type Version } from './identity';

/** The tag names that one file uses. */
export type TagsOfFile = Set<string>;

/** All that an import's rows say about one article. */
export interface Claim {
  added: boolean;
  file: TagsOfFile;
  /** Whether the rows come from the article's own source. */
  ownSource: boolean;
  edits: Version[];
  details: Pick<Version, 'url' | 'published'>;
  /** Tag names, each confirmed or rejected. */
  verdicts: Map<string, boolean>;
  reviewed: boolean;
}

export interface ImportFacts {
  split?: Split;
  /** Every tag that the import names. */
  tagIds: Map<string, number>;
  mentioned: Set<number>;
  newestTag: number;
  filesWithNewTags: Set<TagsOfFile>;
}

function applyEdit(library: Library, article: number, edit: Version): void {
  library.run(
    'INSERT INTO earlier_texts SELECT id, ?, text_hash, title, body FROM articles WHERE id = ?',
    Date.now(),
    article,
  );
  const sql = 'UPDATE articles SET title = ?, body = ?, text_hash = ? WHERE id = ?';
  library.run(sql, edit.title, edit.body, textHash(edit), article);
  indexArticle(library, article, edit);
}

/** A file corrects what files said. What the analyst decided in Tagwire stands. */
function applyVerdicts(library: Library, article: number, claim: Claim, { tagIds, mentioned }: ImportFacts): boolean {
  const wanted = new Map([...claim.verdicts].map(([name, confirmed]) => [tagIds.get(name)!, confirmed]));
  const stored = library.rows<{ tag: number; confirmed: number; origin: string }>(
    'SELECT tag_id AS tag, confirmed, origin FROM decisions WHERE article_id = ?',
    article,
  );
  let changed = false;
  for (const { tag, confirmed, origin } of stored) {
    if (origin === 'analyst' || wanted.get(tag) === Boolean(confirmed)) {
      wanted.delete(tag);
      // Another file's silence takes a tag away only if that file uses the tag elsewhere.
    } else if (confirmed && claim.reviewed && (claim.ownSource || mentioned.has(tag))) {
      dropDecision(library, article, tag);
      changed = true;
    }
  }
  for (const [tag, confirmed] of wanted) putDecision(library, article, tag, confirmed, 'import');
  return changed || wanted.size > 0;
}

/** Returns whether the article changed. */
export function applyClaim(library: Library, article: number, claim: Claim, facts: ImportFacts): boolean {
  for (const edit of claim.edits) applyEdit(library, article, edit);
  const retagged = applyVerdicts(library, article, claim, facts);
  const { changes } = library.run(
    `UPDATE articles SET (url, published, split, reviewed_through) = (new.url, new.published, new.split, new.through),
      split_given = split_given OR @split IS NOT NULL
    FROM (
      SELECT coalesce(@url, url) AS url, coalesce(@published, published) AS published, coalesce(@split, split) AS split,
        iif(@reviewed AND NOT reopened AND (@afresh OR reviewed_through IS NULL), @through, reviewed_through) AS through
      FROM articles WHERE id = @article) new
    WHERE id = @article
      AND (articles.url, articles.published, articles.split, reviewed_through) IS NOT (new.url, new.published, new.split, new.through)`,
    {
      ...claim.details,
      article,
      split: facts.split ?? null,
      reviewed: Number(claim.reviewed),
      // The same file again is no new review, and must not turn tags made since into negatives.
      afresh: Number(retagged || (claim.ownSource && facts.filesWithNewTags.has(claim.file))),
      through: facts.newestTag,
    },
  );
  return claim.edits.length > 0 || retagged || changes > 0;
}
