import type { Text } from './examples';
import type { Message } from './messages';

export const SPLITS = ['train', 'valid', 'test'] as const;
export type Split = (typeof SPLITS)[number];

export const DATE_ORDERS = ['dmy', 'mdy'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

export const MOST_TAG_CHARACTERS = 200;

/** An article as a file gives it. */
export interface IncomingArticle extends Text {
  /** The file's own, or one made from the article's content. */
  id: string;
  /** Only where the file has a column for it. */
  source: string | null;
  url: string | null;
  /** Milliseconds since 1970. */
  published: number | null;
  confirmed: string[];
  rejected: string[];
  reviewed: boolean;
}

export interface SkippedRow {
  where: string;
  reason: Message;
}

export interface ImportCounts {
  added: number;
  updated: number;
  unchanged: number;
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
  confirmed: string[];
  rejected: string[];
  /** Those that nobody has decided on, surest first. */
  suggested: { name: string; confidence: number }[];
  reviewed: boolean;
  read: boolean;
  split: Split | null;
  sample: boolean;
}

export interface TagCount {
  name: string;
  confirmed: number;
  suggested: number;
}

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
  reviewed,
}: Article) => ({
  id,
  source,
  title,
  body,
  url,
  published,
  labels: confirmed,
  suggested: suggested.map(({ name }) => name),
  confidence: Object.fromEntries(suggested.map(({ name, confidence }) => [name, Number(confidence.toFixed(4))])),
  rejected,
  reviewed,
});
