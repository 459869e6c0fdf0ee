import { phraseFor } from '../search/full-text';
import type { Library } from '../db/library';

/** The queue chooses among this many of the newest stories that await a review. */
const POOL = 20_000;
const MOST_NAMING = 40;

export interface Waiting {
  key: number;
  /** The model's best tags, above and below their thresholds, with 0.5 at each threshold. */
  scores: [string, number][];
  ruled: string[];
}

const UNREVIEWED_STORY = `reviewed_through IS NULL
  AND NOT EXISTS (SELECT 1 FROM articles copy WHERE copy.story = a.story AND (copy.id > a.id OR copy.reviewed_through IS NOT NULL))`;
const UNDECIDED = 'article_id = a.id AND tag_id NOT IN (SELECT tag_id FROM decisions WHERE article_id = a.id)';

/** One article of each story that nobody has reviewed: the newest, and any of `also`. */
export function waitingForReview(library: Library, also: number[] = []): Waiting[] {
  const rows = library.rows<{ key: number; scores: string; ruled: string }>(
    `SELECT a.id AS key,
       (SELECT json_group_array(json_array(name, confidence)) FROM (
          SELECT tag_id, max(confidence, 0.5) AS confidence FROM suggestions WHERE ${UNDECIDED} UNION ALL SELECT tag_id, confidence FROM near_misses WHERE ${UNDECIDED}
        ) JOIN tags t ON t.id = tag_id) AS scores,
       (SELECT json_group_array(name) FROM rule_matches JOIN tags t ON t.id = tag_id WHERE ${UNDECIDED}) AS ruled
     FROM articles a NOT INDEXED WHERE a.id IN (
       SELECT * FROM (SELECT id FROM articles WHERE reviewed_through IS NULL ORDER BY id DESC LIMIT ${POOL})
       UNION SELECT value FROM json_each(?))
     AND ${UNREVIEWED_STORY} ORDER BY a.id DESC`,
    JSON.stringify(also),
  );
  return rows.map(({ key, scores, ruled }) => ({
    key,
    scores: JSON.parse(scores) as Waiting['scores'],
    ruled: JSON.parse(ruled) as string[],
  }));
}

/** The articles, however old, that come nearest to a tag. */
export const nearestTo = (library: Library, tag: number) =>
  library.column<number>(
    `SELECT * FROM (SELECT article_id FROM near_misses WHERE tag_id = @tag ORDER BY confidence DESC LIMIT 1000)
     UNION SELECT * FROM (SELECT article_id FROM open_suggestions WHERE tag_id = @tag LIMIT 1000)`,
    { tag },
  );

export interface Naming {
  /** The unreviewed articles that say the tag's name most plainly. */
  keys: number[];
  /** Of the reviewed ones that say it, how many there are and how many have the tag. */
  tried: number;
  borneOut: number;
}

/** Among the newest articles. A name is all that there is to go on for a tag with no examples. */
export function articlesNaming(library: Library, tag: string): Naming {
  const phrase = phraseFor(tag);
  const rows = !phrase
    ? []
    : library.rows<{ key: number; reviewed: number; has: number }>(
        `SELECT a.id AS key, coalesce(reviewed_through, -1) >= t.id
       AND NOT EXISTS (SELECT 1 FROM undecided WHERE article_id = a.id AND tag_id = t.id) AS reviewed,
       EXISTS (SELECT 1 FROM decisions WHERE article_id = a.id AND tag_id = t.id AND confirmed = 1) AS has
     FROM (SELECT rowid, bm25(article_index, 3, 1) AS score FROM article_index
           WHERE article_index MATCH ? AND rowid > (SELECT max(id) - ${POOL} FROM articles) ORDER BY score LIMIT ${MOST_NAMING}) found
     JOIN articles a ON a.id = found.rowid JOIN tags t ON t.name = ? ORDER BY score`,
        phrase,
        tag,
      );
  const tried = rows.filter(({ reviewed, has }) => reviewed || has);
  return {
    keys: rows.filter((row) => !tried.includes(row)).map(({ key }) => key),
    tried: tried.length,
    borneOut: tried.filter(({ has }) => has).length,
  };
}

/** The unreviewed articles that have most of these words, rare words counting most. */
export function articlesWithWords(library: Library, words: string[], limit: number): number[] {
  const phrases = words.flatMap((word) => phraseFor(word) ?? []);
  if (phrases.length === 0) return [];
  return library.column(
    `SELECT a.id FROM article_index JOIN articles a ON a.id = article_index.rowid
     WHERE article_index MATCH ? AND reviewed_through IS NULL ORDER BY bm25(article_index, 3, 1) LIMIT ?`,
    phrases.join(' OR '),
    limit,
  );
}

export const examplesByTag = (library: Library) =>
  new Map(
    library
      .rows<{ name: string; examples: number }>(
        'SELECT name, (SELECT count(*) FROM decisions WHERE tag_id = t.id AND confirmed = 1) AS examples FROM tags t',
      )
      .map(({ name, examples }) => [name, examples]),
  );

/** Of the latest reviews, the share that left the article with a tag. */
export const taggedShare = (library: Library) =>
  library.value<number>(`SELECT coalesce(avg(EXISTS (SELECT 1 FROM decisions WHERE article_id = id AND confirmed = 1)), 1)
    FROM (SELECT id FROM articles WHERE reviewed_through IS NOT NULL ORDER BY taught_at DESC, id DESC LIMIT 200)`)!;

export const newestUnreviewed = (library: Library, limit: number) =>
  library.column<number>('SELECT id FROM articles WHERE reviewed_through IS NULL ORDER BY id DESC LIMIT ?', limit);
