import type { Highlight } from '../../../../shared/notes';
import type { Library } from '../../db/library';
import { timeZoneOf } from '../../db/settings';
import { isoTime } from '../../insights/events';
import { holdsAll, wordsOf } from './finding';

export function listHighlights(
  library: Library,
  { article, query, limit }: { article?: number; query: string; limit?: number },
): Highlight[] {
  const [words, zone] = [wordsOf(query), timeZoneOf(library)];
  return library
    .rows<Omit<Highlight, 'published'> & { published: number | null }>(
      `SELECT h.id, article_id AS article, text, title, s.name AS source, url, published
       FROM highlights h CROSS JOIN articles a ON a.id = article_id JOIN sources s ON s.id = source_id
       WHERE ${article === undefined ? '? IS NULL' : 'article_id = ?'} ORDER BY h.id DESC`,
      article ?? null,
    )
    .filter(({ text, title, source }) => holdsAll(words, [text, title, source]))
    .slice(0, limit)
    .map((row) => ({ ...row, published: row.published === null ? null : isoTime(row.published, zone) }));
}

export function addHighlight(library: Library, article: number, text: string): void {
  library.run('INSERT INTO highlights (article_id, text) VALUES (?, ?) ON CONFLICT DO NOTHING', article, text);
}

export function removeHighlight(library: Library, highlight: number): void {
  library.run('DELETE FROM highlights WHERE id = ?', highlight);
}
