import { DateTime } from 'luxon';
import type { Article, ArticleDetails } from '../../../shared/articles';
import type { Text } from '../../../shared/examples';
import { Problem } from '../../../shared/problem';
import type { Library } from '../db/library';
import { timeZoneOf } from '../db/settings';

const LISTS = ['confirmed', 'rejected', 'undecided', 'companies'] as const;
const MARKS = ['reviewed', 'read', 'starred', 'archived', 'updated', 'sample'] as const;

const decided = (confirmed: 0 | 1) => `(
  SELECT json_group_array(t.name ORDER BY t.name) FROM decisions d JOIN tags t ON t.id = d.tag_id
  WHERE d.article_id = a.id AND d.confirmed = ${confirmed})`;

const UNDECIDED = `(
  SELECT json_group_array(t.name ORDER BY t.name) FROM undecided u JOIN tags t ON t.id = u.tag_id
  WHERE u.article_id = a.id AND a.reviewed_through IS NOT NULL AND u.tag_id NOT IN (SELECT tag_id FROM decisions WHERE article_id = a.id))`;

/** Asked for one article at a time: inside another query, SQLite would work out the whole view. */
const SUGGESTED =
  'SELECT name, confidence FROM open_suggestions JOIN tags t ON t.id = tag_id WHERE article_id = ? ORDER BY confidence DESC, name';

/** In the order of the keys. Those that are gone are left out. */
export function getArticles(library: Library, keys: number[]): Article[] {
  const zone = timeZoneOf(library);
  const iso = (time: number) => DateTime.fromMillis(time, { zone }).toISO({ suppressMilliseconds: true });
  const stored = library.rows<
    Record<(typeof LISTS)[number], string> &
      Record<(typeof MARKS)[number], number> & { key: number; published: number | null; arrived: number }
  >(
    `SELECT a.id AS key, external_id AS id, s.name AS source, title, body, url, published, added_at AS arrived, split, coalesce(note, '') AS note,
       reviewed_through IS NOT NULL AS reviewed, read_at IS NOT NULL AS read, starred_at IS NOT NULL AS starred,
       archived_at IS NOT NULL AS archived, updated_at IS NOT NULL AS updated, s.kind = 'sample' AS sample,
       (SELECT count(*) - 1 FROM articles copy WHERE copy.story = a.story) AS copies,
       (SELECT event FROM article_events WHERE article_id = a.id) AS event,
       ${decided(1)} AS confirmed, ${decided(0)} AS rejected, ${UNDECIDED} AS undecided,
       (SELECT json_group_array(c.name ORDER BY c.name) FROM mentions JOIN companies c ON c.id = company_id WHERE article_id = a.id) AS companies
     FROM json_each(?) wanted JOIN articles a ON a.id = wanted.value JOIN sources s ON s.id = a.source_id
     ORDER BY wanted.key`,
    JSON.stringify(keys),
  );
  return stored.map(
    (row) =>
      ({
        ...row,
        suggested: library.rows(SUGGESTED, row.key),
        published: row.published === null ? null : iso(row.published),
        arrived: iso(row.arrived),
        ...Object.fromEntries(LISTS.map((name) => [name, JSON.parse(row[name])])),
        ...Object.fromEntries(MARKS.map((name) => [name, row[name] === 1])),
      }) as unknown as Article,
  );
}

export const getTexts = (library: Library, keys: number[]) =>
  library.rows<Text & { key: number }>(
    'SELECT a.id AS key, title, body FROM json_each(?) wanted JOIN articles a ON a.id = wanted.value ORDER BY wanted.key',
    JSON.stringify(keys),
  );

export function requireText(library: Library, article: number): Text {
  const [text] = getTexts(library, [article]);
  if (!text) throw new Problem('unknownArticle');
  return text;
}

const MOST_COPIES_SHOWN = 50;

export function getDetails(library: Library, article: number): ArticleDetails {
  const [details] = library.rows<Pick<ArticleDetails, 'html' | 'author'> & { categories: string }>(
    'SELECT html, author, categories FROM article_details WHERE article_id = ?',
    article,
  );
  const [earlier = null] = library.rows<Text>(
    `SELECT e.title, e.body FROM earlier_texts e JOIN articles a ON a.id = article_id
     WHERE article_id = ? AND replaced_at <= updated_at ORDER BY e.rowid DESC LIMIT 1`,
    article,
  );
  return {
    html: details?.html ?? null,
    author: details?.author ?? null,
    categories: JSON.parse(details?.categories ?? '[]') as string[],
    copies: library.rows(
      `SELECT a.id AS key, s.name AS source, title, url FROM articles a JOIN sources s ON s.id = source_id
       WHERE story = (SELECT story FROM articles WHERE id = @article) AND a.id != @article LIMIT ${MOST_COPIES_SHOWN}`,
      { article },
    ),
    earlier,
  };
}

export const countArticles = (library: Library) =>
  library.rows<Record<'articles' | 'reviewed' | 'feeds', number>>(
    'SELECT count(*) AS articles, count(reviewed_through) AS reviewed, (SELECT count(*) FROM feeds) AS feeds FROM articles',
  )[0]!;

export const countTaughtSince = (library: Library, time: number) =>
  library.value<number>(
    'SELECT count(DISTINCT story) FROM articles INDEXED BY articles_taught WHERE taught_at > ?',
    time,
  )!;

export const newestArticle = (library: Library) => library.value<number>('SELECT coalesce(max(id), 0) FROM articles')!;
