import type { Text } from '../../../../shared/examples';
import type { Library } from '../../db/library';
import { MOST_HASHES } from './hashes';
import { isRepeat, isSameStory, mayBeRepeat } from './same-story';
import { sentencesOf, type Sentences } from './sentences';

const DAY = 86_400_000;
/** The same words further apart are a notice that recurs. */
const NEAR = 3 * DAY;
/** An outlet that says the same again after this long is telling another day's news. */
const NEAR_IN_ONE_SOURCE = DAY / 2;
/** A longer body is one story whenever it comes again. */
const LONG_BODY = 200;
/** Each article is compared with a fixed few, so the cost does not grow with the library. */
const NEWEST_A_HASH = 3;
const MOST_COMPARED = 3;
/** An outlet's own likest articles are mostly its templates, and a repeat is the likest of them. */
const MOST_COMPARED_IN_ONE_SOURCE = 1;

export interface Newcomer extends Text {
  time: number;
  sourceId: number;
  textHash: string;
  /** The same for bodies that differ only in punctuation, case or script. */
  bodyKey: string;
  storyHashes: number[];
}

/** Hashes are filed by week, so that an import in order of time writes to few pages. */
const weekOf = (time: number) => Math.floor(time / (7 * DAY));

// Hashes outlive their articles, and those of failed imports must not crowd out the rest.
// article_events has a row for each article too, and is far narrower.
const WITH_HASH = `SELECT * FROM (SELECT m.article_id FROM story_marks m CROSS JOIN article_events USING (article_id)
  WHERE week = ? AND mark = ? ORDER BY m.article_id DESC LIMIT ${NEWEST_A_HASH})`;
const WITH_HASHES = Array.from({ length: MOST_HASHES }, () => WITH_HASH).join(' UNION ALL ');

function likeliest(library: Library, { time, storyHashes }: Newcomer): number[] {
  const votes = new Map<number, number>();
  for (const week of new Set([weekOf(time - NEAR), weekOf(time + NEAR)])) {
    const values: (number | null)[] = [];
    for (let i = 0; i < MOST_HASHES; i++) values.push(week, storyHashes[i] ?? null);
    for (const id of library.column<number>(WITH_HASHES, ...values)) votes.set(id, (votes.get(id) ?? 0) + 1);
  }
  return [...votes]
    .sort((a, b) => b[1] - a[1] || b[0] - a[0])
    .slice(0, MOST_COMPARED)
    .map(([id]) => id);
}

type Stored = Text & { id: number; story: string; time: number; sourceId: number; textHash: string };
const STORED = `SELECT id, story, title, body, text_hash AS textHash, source_id AS sourceId, coalesce(published, added_at) AS time
  FROM articles`;
const BY_ID = `${STORED} WHERE id = ?`;
const FIRST_OF_SOURCE = `${STORED} WHERE story = ? AND +source_id = ? LIMIT 1`;

/** The story that an article is a copy of, or else a key for its own. */
export function storyFor(library: Library, article: Newcomer): { story: string; copyOf?: number } {
  const sameBody = library.value<number>('SELECT id FROM articles WHERE story = ? LIMIT 1', article.bodyKey);
  let sentences: Sentences | undefined;
  const matches = (stored: Stored, within: number, isAlike: typeof isSameStory) =>
    (Math.abs(stored.time - article.time) <= within ||
      (stored.story === article.bodyKey && stored.body.length >= LONG_BODY)) &&
    (stored.textHash === article.textHash || isAlike((sentences ??= sentencesOf(article)), sentencesOf(stored)));
  const isRepeatOf = (own: Stored) => mayBeRepeat(article, own) && matches(own, NEAR_IN_ONE_SOURCE, isRepeat);

  let ownCompared = 0;
  for (const id of new Set([...(sameBody ? [sameBody] : []), ...likeliest(library, article)])) {
    const [stored] = library.rows<Stored>(BY_ID, id);
    if (!stored) continue;
    const isOwn = stored.sourceId === article.sourceId;
    if (
      isOwn
        ? (id !== sameBody && ownCompared++ >= MOST_COMPARED_IN_ONE_SOURCE) || !isRepeatOf(stored)
        : !matches(stored, NEAR, isSameStory)
    )
      continue;
    // The outlet's first version decides, so that a notice cannot creep from day to day as one story.
    const [first] = library.rows<Stored>(FIRST_OF_SOURCE, stored.story, article.sourceId);
    if (!first || first.id === id || isRepeatOf(first)) return { story: stored.story, copyOf: id };
  }
  return { story: sameBody ? `${article.textHash}${article.time.toString(36)}` : article.bodyKey };
}

/** By the number of hashes. */
const INSERT_HASHES = Array.from(
  { length: MOST_HASHES + 1 },
  (_, count) => `INSERT OR IGNORE INTO story_marks VALUES ${Array(count).fill('(?, ?, ?)').join()}`,
);

export function storeStoryHashes(library: Library, id: number, { time, storyHashes }: Newcomer): void {
  const values: number[] = [];
  for (const hash of storyHashes) values.push(weekOf(time), hash, id);
  if (values.length > 0) library.run(INSERT_HASHES[storyHashes.length]!, ...values);
}
