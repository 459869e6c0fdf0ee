import { DateTime } from 'luxon';
import type { Article } from '../../shared/articles';
import type { Library } from './library';
import { timeZoneOf } from './settings';

type Stored = Pick<Article, 'key' | 'id' | 'source' | 'title' | 'body' | 'url' | 'split'> &
  Record<'confirmed' | 'rejected' | 'suggested', string> &
  Record<'reviewed' | 'read' | 'sample', number> & { published: number | null };

const decided = (confirmed: 0 | 1) => `(
  SELECT json_group_array(t.name ORDER BY t.name) FROM decisions d JOIN tags t ON t.id = d.tag_id
  WHERE d.article_id = a.id AND d.confirmed = ${confirmed})`;

/** In the order of the keys. Those that are gone are left out. */
export function getArticles(library: Library, keys: number[]): Article[] {
  const zone = timeZoneOf(library);
  const stored = library.rows<Stored>(
    `SELECT a.id AS key, external_id AS id, s.name AS source, title, body, url, published, split,
      reviewed_through IS NOT NULL AS reviewed, read_at IS NOT NULL AS read, s.kind = 'sample' AS sample,
      ${decided(1)} AS confirmed, ${decided(0)} AS rejected,
      (SELECT json_group_array(json_object('name', t.name, 'confidence', confidence) ORDER BY confidence DESC)
        FROM open_suggestions o JOIN tags t ON t.id = o.tag_id WHERE o.article_id = a.id) AS suggested
    FROM json_each(?) wanted JOIN articles a ON a.id = wanted.value JOIN sources s ON s.id = a.source_id
    ORDER BY wanted.key`,
    JSON.stringify(keys),
  );
  return stored.map((row) => ({
    ...row,
    published:
      row.published === null
        ? null
        : DateTime.fromMillis(row.published, { zone }).toISO({ suppressMilliseconds: true }),
    confirmed: JSON.parse(row.confirmed) as string[],
    rejected: JSON.parse(row.rejected) as string[],
    suggested: JSON.parse(row.suggested) as Article['suggested'],
    reviewed: row.reviewed === 1,
    read: row.read === 1,
    sample: row.sample === 1,
  }));
}

export function markRead(library: Library, article: number): void {
  library.run('UPDATE articles SET read_at = ? WHERE id = ? AND read_at IS NULL', Date.now(), article);
}

export const countArticles = (library: Library) =>
  library.rows<Record<'articles' | 'reviewed' | 'suggested', number>>(`
    SELECT count(*) AS articles, count(reviewed_through) AS reviewed,
      (SELECT count(DISTINCT article_id) FROM open_suggestions) AS suggested
    FROM articles`)[0]!;
