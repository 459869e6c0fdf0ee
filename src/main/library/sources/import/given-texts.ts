// A feed or a watched file says how things stand now, so it may go back to an earlier text. Any other file that holds
// an earlier text is just an old file.
import type { Library } from '../../db/library';
import { digest } from './identity';

/** An article has only one feed, so all feeds go by one origin. */
export const FEED_ORIGIN = '';

export const fileOrigin = (path: string) => digest(path);

export function storeGivenText(library: Library, article: number, origin: string, textHash: string): void {
  library.run(
    `INSERT INTO given_texts VALUES (?, ?, ?)
     ON CONFLICT DO UPDATE SET text_hash = excluded.text_hash WHERE text_hash != excluded.text_hash`,
    [article, origin, textHash],
  );
}

/**
 * Whether a feed or a watched file now says something else of an article than it did last time. The stored text cannot
 * tell, since it may be the full page, or another file's correction. Undefined if that is not known.
 */
export function hasChangedText(library: Library, article: number, origin: string, textHash: string) {
  const last = library.value<string>(
    'SELECT text_hash FROM given_texts WHERE article_id = ? AND origin = ?',
    article,
    origin,
  );
  if (last !== undefined) return last !== textHash;
  // A file that is new in its folder may be an old one.
  return origin === FEED_ORIGIN ? true : undefined;
}
