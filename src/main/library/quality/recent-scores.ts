// What the active model has made of the latest news.
import type { Library } from '../db/library';

const RECENT = 'article_id > (SELECT max(id) - 20000 FROM articles)';

const SCORED = `(
  SELECT article_id, tag_id, confidence, 1 AS suggested FROM suggestions WHERE ${RECENT}
  UNION ALL SELECT article_id, tag_id, confidence, 0 FROM near_misses WHERE ${RECENT}
) s JOIN articles a ON a.id = s.article_id JOIN article_events e ON e.article_id = a.id`;

/** A decision on one story of an event settles the others too, as far as asking goes. */
const IS_UNDECIDED = `s.tag_id > coalesce(a.reviewed_through, 0)
  AND e.event || ' ' || s.tag_id NOT IN (
    SELECT event || ' ' || tag_id FROM decisions CROSS JOIN article_events USING (article_id) WHERE ${RECENT})`;

/** A tag's numbers of articles: the unreviewed ones by their score, and then the events that are undecided. */
export type RecentScores = Record<'sure' | 'unsure' | 'near' | 'openSuggestions' | 'openNearMisses', number>;

/** A suggestion is sure, and a near miss is near, from these confidences up. */
export function recentScores(library: Library, from: Record<'sure' | 'near', number>) {
  const rows = library.rows<RecentScores & { name: string }>(
    `SELECT (SELECT name FROM tags WHERE id = tag_id) AS name,
       sum(unreviewed AND suggested AND confidence >= @sure) AS sure,
       sum(unreviewed AND suggested AND confidence < @sure) AS unsure,
       sum(unreviewed AND NOT suggested AND confidence >= @near) AS near,
       count(DISTINCT iif(undecided AND suggested, event, NULL)) AS openSuggestions,
       count(DISTINCT iif(undecided, event, NULL)) - count(DISTINCT iif(undecided AND suggested, event, NULL)) AS openNearMisses
     FROM (SELECT s.*, event, reviewed_through IS NULL AS unreviewed, ${IS_UNDECIDED} AS undecided FROM ${SCORED})
     GROUP BY tag_id`,
    from,
  );
  return {
    unreviewed: library.value<number>(`SELECT count(DISTINCT a.id) FROM ${SCORED} WHERE reviewed_through IS NULL`)!,
    byTag: new Map<string, RecentScores>(rows.map(({ name, ...counts }) => [name, counts])),
  };
}

/** One article of each event that is undecided for a tag: its suggestions, and then its near misses, likeliest first. */
export const undecidedStories = (library: Library, tag: number) =>
  library.rows<{ key: number; event: number; suggested: 0 | 1 }>(
    `SELECT a.id AS key, event, suggested, max(suggested + confidence) AS rank FROM ${SCORED}
     WHERE tag_id = ? AND ${IS_UNDECIDED} GROUP BY event ORDER BY rank DESC, key DESC`,
    tag,
  );
