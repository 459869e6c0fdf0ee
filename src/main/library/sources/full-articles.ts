import type { Text } from '../../../shared/examples';
import { overlap } from './import/identity';
import { replaceText } from './import/texts';
import type { Library } from '../db/library';

const MOST_ATTEMPTS = 3;
/** Of the words that the feed gave, the share that its page must have too. */
const LEAST_OVERLAP = 0.4;
/** When full articles are turned on, this many of those already there are fetched too. */
const RECENT = 50;

export function wantPages(library: Library, feed: number, articles?: number[]): void {
  library.run(
    `INSERT OR REPLACE INTO pages_due (article_id, feed_id)
     SELECT id, source_id FROM articles WHERE source_id = @feed AND url IS NOT NULL
     AND (@articles IS NULL OR id IN (SELECT value FROM json_each(@articles)))
     ORDER BY id DESC LIMIT iif(@articles IS NULL, ${RECENT}, -1)`,
    { feed, articles: articles ? JSON.stringify(articles) : null },
  );
}

/** Called as a feed's item is stored, so that a crash before the refresh ends does not cost it its page. */
export function wantPageIfDue(library: Library, article: number): void {
  library.run(
    `INSERT INTO pages_due (article_id, feed_id)
     SELECT id, source_id FROM articles a JOIN feeds USING (source_id) WHERE id = ? AND full_text AND a.url IS NOT NULL`,
    article,
  );
}

export const pagesDue = (library: Library, feed: number) =>
  library.rows<{ article: number; url: string }>(
    'SELECT id AS article, url FROM pages_due JOIN articles ON id = article_id WHERE feed_id = ? ORDER BY id DESC',
    feed,
  );

export const pageNotDue = (library: Library, article: number) =>
  library.run('DELETE FROM pages_due WHERE article_id = ?', article);

export function pageFailed(library: Library, article: number): void {
  library.run('UPDATE pages_due SET attempts = attempts + 1 WHERE article_id = ?', article);
  library.run(`DELETE FROM pages_due WHERE attempts >= ${MOST_ATTEMPTS}`);
}

/** A page that says less than the feed did, or something else, as a paywall's does, is not kept. Returns whether it was. */
export function storePage(library: Library, article: number, page: Text & { html?: string }): boolean {
  return library.write(() => {
    pageNotDue(library, article);
    const [given] = library.rows<Text>('SELECT title, body FROM articles WHERE id = ?', article);
    if (!given || given.body.length >= page.body.length || overlap(given, page).ofShorter < LEAST_OVERLAP) return false;
    replaceText(library, article, { ...page, title: given.title });
    return true;
  });
}

/** The address that the user gave for an article's feed. */
export const homeOf = (library: Library, article: number) =>
  library.value<string>('SELECT f.url FROM feeds f JOIN articles a USING (source_id) WHERE a.id = ?', article);
