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
  const sql =
    'INSERT OR IGNORE INTO errors_seen SELECT id, ? FROM articles WHERE id IN (SELECT value FROM json_each(?))';
  library.run(sql, Date.now(), JSON.stringify(articles));
}

export const countCorrectedTests = (library: Library) =>
  library.value<number>(
    "SELECT count(*) FROM errors_seen JOIN articles ON id = article_id WHERE split = 'test' AND taught_at >= seen_at",
  )!;

/** The tags that the analyst has looked at again on reviewed articles, each as "key tag". */
export const rechecked = (library: Library) =>
  new Set(
    library.column<string>(
      "SELECT article_id || ' ' || name FROM decisions JOIN tags ON id = tag_id WHERE origin = 'rechecked'",
    ),
  );
