import type { Text } from './examples';

export const SPLITS = ['train', 'valid', 'test'] as const;
export type Split = (typeof SPLITS)[number];

export const MOST_TAG_CHARACTERS = 200;

export const EVEN_CHANCE = 0.5;

/** A suggestion that is confirmed only when the analyst chooses it. A rule's match is never one. */
export const isGuess = ({ confidence }: { confidence: number | null }) => (confidence ?? 1) < EVEN_CHANCE;

/** The only elements that stored HTML holds, and that the reader shows. */
// prettier-ignore
export const ARTICLE_ELEMENTS = [
  'p', 'div', 'br', 'hr', 'h1', 'h2', 'h3', 'h4', 'h5', 'h6', 'blockquote', 'pre', 'code', 'ul', 'ol', 'li', 'dl', 'dt', 'dd',
  'a', 'b', 'strong', 'i', 'em', 'u', 's', 'sub', 'sup', 'img', 'figure', 'figcaption',
  'table', 'caption', 'thead', 'tbody', 'tr', 'th', 'td',
] as const;

/** What feeds and documents give beyond the text. A feed's categories are never decisions. */
export interface Details {
  html?: string;
  author?: string;
  categories?: string[];
}

/** An article as a file or a feed gives it. */
export interface IncomingArticle extends Text, Details {
  /** The file's own, or one made from the article's content. */
  id: string;
  /**
   * How far the id tells, where it is not a table's. A `guid` outlasts edits. A feed's item with none is `unnamed`,
   * and a `document` goes by its file's name.
   */
  idKind?: 'guid' | 'unnamed' | 'document';
  /** Only where the file has a column for it. */
  source: string | null;
  url: string | null;
  /** Milliseconds since 1970. */
  published: number | null;
  confirmed: string[];
  rejected: string[];
  reviewed: boolean;
  /** Absent where the file does not say. */
  starred?: boolean;
  archived?: boolean;
  /** The tags that its review leaves open. */
  undecided?: string[];
  note?: string;
  /** Of tags, by their names. They need not be this article's. */
  descriptions?: Record<string, string>;
}

/** An article as the library holds it. */
export interface Article extends Text {
  /** The library's own number. `id` is the one that users see. */
  key: number;
  id: string;
  source: string;
  url: string | null;
  /** ISO 8601, in the library's time zone. */
  published: string | null;
  /** When it came to the library, in the same form. */
  arrived: string;
  confirmed: string[];
  rejected: string[];
  /** Those that nobody has decided on, surest first. A rule's have no confidence. */
  suggested: { name: string; confidence: number | null }[];
  /** Tags that its review passed over, and that nobody has decided on since. Tags newer than the review are not listed. */
  undecided: string[];
  /** The watchlist's companies that it names. */
  companies: string[];
  note: string;
  reviewed: boolean;
  read: boolean;
  starred: boolean;
  archived: boolean;
  /** Whether its publisher or file has changed the text since it came. */
  updated: boolean;
  /** The same for all the articles of one event. */
  event: number;
  /** How many other articles tell the same story. */
  copies: number;
  split: Split | null;
  sample: boolean;
}

/** What only the reader shows. */
export interface ArticleDetails {
  html: string | null;
  author: string | null;
  categories: string[];
  copies: Pick<Article, 'key' | 'source' | 'title' | 'url'>[];
  /** The text before the last update. */
  earlier: Text | null;
}

/** With the tags' descriptions that its row carries. */
export type ExportedArticle = Article & Pick<IncomingArticle, 'descriptions'>;

/** An article as one line of JSON, in search results and exports. */
export const toRecord = ({
  id,
  source,
  title,
  body,
  url,
  published,
  confirmed,
  suggested,
  rejected,
  undecided,
  reviewed,
  starred,
  archived,
  note,
}: Article) => ({
  id,
  source,
  title,
  body,
  url,
  published,
  labels: confirmed,
  suggested: suggested.map(({ name }) => name),
  confidence: Object.fromEntries(
    suggested.flatMap(({ name, confidence }) => (confidence === null ? [] : [[name, Number(confidence.toFixed(4))]])),
  ),
  rejected,
  undecided,
  reviewed,
  starred,
  archived,
  ...(note && { analystNote: note }),
});
