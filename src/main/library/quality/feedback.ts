// What the analyst's later work says about a model.
import type { Acceptance } from '../../../shared/quality';
import type { Library } from '../db/library';

const LATELY = 20;

export const acceptanceOf = (library: Library, model: string): Acceptance[] =>
  library
    .rows<{ name: string } & Record<'answered' | 'accepted' | 'lateAccepted', number>>(
      `SELECT name, count(*) AS answered, sum(confirmed) AS accepted, sum(confirmed AND age <= ${LATELY}) AS lateAccepted
       FROM (
         SELECT tag_id, confirmed, row_number() OVER (PARTITION BY tag_id ORDER BY answered_at DESC) AS age
         FROM answered JOIN decisions USING (article_id, tag_id) WHERE model_id = ?
       ) JOIN tags ON id = tag_id GROUP BY tag_id ORDER BY answered DESC, name`,
      model,
    )
    .map(({ lateAccepted, ...all }) => ({
      ...all,
      lately: { answered: Math.min(LATELY, all.answered), accepted: lateAccepted },
    }));

export function noteErrorsSeen(library: Library, articles: number[]): void {
  library.run(
    `INSERT OR IGNORE INTO errors_seen
     SELECT id, ?, (SELECT json_group_array(tag_id) FROM decisions WHERE article_id = articles.id AND confirmed = 1)
     FROM articles WHERE id IN (SELECT value FROM json_each(?))`,
    Date.now(),
    JSON.stringify(articles),
  );
}

/** The articles that have gained or lost a tag since they were shown as mistakes. A new tag corrects nothing. */
export const countCorrected = (library: Library) =>
  library.value<number>(
    `SELECT count(*) FROM errors_seen e JOIN articles a ON a.id = e.article_id WHERE taught_at >= seen_at AND (
       EXISTS (SELECT 1 FROM decisions WHERE article_id = a.id AND confirmed = 1 AND decided_at >= seen_at
         AND tag_id <= reviewed_through AND tag_id NOT IN (SELECT value FROM json_each(e.tags)))
       OR EXISTS (SELECT 1 FROM json_each(e.tags) seen JOIN tags t ON t.id = seen.value
         WHERE NOT EXISTS (SELECT 1 FROM decisions WHERE article_id = a.id AND tag_id = t.id AND confirmed = 1)))`,
  )!;

/** The tags that the analyst has looked at again on reviewed articles, each as "key tag". */
export const rechecked = (library: Library) =>
  new Set(
    library.column<string>(
      "SELECT article_id || ' ' || name FROM decisions JOIN tags ON id = tag_id WHERE origin = 'rechecked'",
    ),
  );
