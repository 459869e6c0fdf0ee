import type { IncomingArticle, Split } from '../../../../shared/articles';
import type { Marks } from '../../../../shared/importing';

/** The tag that a name leads to now, and those that had the name before it. */
export interface NamedTags {
  current: number;
  former: number[];
}

/** All that an import's rows say about one article. Files go by their place in the import. */
export interface StagedChange {
  added: boolean;
  firstFile: number;
  lastFile?: number;
  /** Whether the rows come from the article's own source. */
  ownSource: boolean;
  edits: Pick<IncomingArticle, 'title' | 'body' | 'html'>[];
  /** The hash of the text that each feed or watched file gave, by its origin. */
  given: Record<string, string>;
  details: Pick<IncomingArticle, 'url' | 'published'> & { note: string | null };
  /** Tag names, each confirmed or rejected. */
  verdicts: [string, boolean][];
  reviewed: boolean;
  /** The names of the tags that the review says nothing about. */
  undecided: string[];
  marks: Marks;
}

export interface ImportFacts {
  split?: Split;
  startedAt: number;
  /** Every tag that the import names. */
  tags: Map<string, NamedTags>;
  mentioned: Set<number>;
  newestTag: number;
  /** For each file. */
  bringsNewTags: boolean[];
}
