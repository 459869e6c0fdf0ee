/** Text that may be HTML, with the address that its links start from. */
export interface Passage {
  value: string;
  /** RSS does not say which it is. */
  type: 'text' | 'html' | 'unknown';
  base?: string;
}

/** An item as its format gives it. */
export interface FeedItem {
  guid?: string;
  title?: Passage;
  content?: Passage;
  url?: string;
  /** Best first. */
  dates: string[];
  author?: string;
  /** Where a feed that gathers others' news took the item from. */
  publisher?: string;
  categories: string[];
}

export interface ParsedFeed {
  title?: Passage;
  site?: string;
  items: FeedItem[];
}
