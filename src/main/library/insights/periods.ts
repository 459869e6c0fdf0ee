// The news of a period. Periods are counted back from the newest article, so a library that has not been fed still has a view.
import type { Library } from '../db/library';
import { Selection } from '../search';
import { SORT_TIME } from '../search/conditions';

const LISTED = 'articles INDEXED BY articles_listed';

/** Milliseconds since 1970. The end is not part of it. */
export interface Period {
  from: number;
  to: number;
}

export interface Match {
  key: number;
  time: number;
  event: number;
  source: number;
  isStarred: number;
}

/** Just after the newest article. Undefined in an empty library. */
export const endOfNews = (library: Library) =>
  library.value<number>(`SELECT ${SORT_TIME} + 1 FROM ${LISTED} ORDER BY ${SORT_TIME} DESC LIMIT 1`);

/** The matching articles, newest first. */
export function matchesIn(library: Library, query: string, { from, to }: Period): Match[] {
  const during = `${SORT_TIME} >= ${Math.round(from)} AND ${SORT_TIME} < ${Math.round(to)}`;
  const selection = new Selection(library, query, { narrowedBy: { test: during } });
  const since = library.value<number>(`SELECT count(*) FROM ${LISTED} WHERE ${SORT_TIME} >= ?`, from)!;
  // A busy fortnight has many rows, and they come far sooner as one text than one by one.
  const numbers = library
    .once<string>(
      `SELECT group_concat(concat_ws(',', a.id, ${SORT_TIME}, (SELECT event FROM article_events WHERE article_id = a.id),
         source_id, starred_at IS NOT NULL)) ${selection.newest(since)}`,
    )
    .pluck()
    .get(selection.values);
  const all = JSON.parse(`[${numbers ?? ''}]`) as number[];
  const matches: Match[] = [];
  for (let at = 0; at < all.length; at += 5)
    matches.push({
      key: all[at]!,
      time: all[at + 1]!,
      event: all[at + 2]!,
      source: all[at + 3]!,
      isStarred: all[at + 4]!,
    });
  return matches;
}

/** How many articles each source gave. */
export const volumesIn = (library: Library, period: Period) =>
  new Map(
    library
      .rows<Record<'source' | 'articles', number>>(
        `SELECT source_id AS source, count(*) AS articles FROM ${LISTED} WHERE ${SORT_TIME} >= @from AND ${SORT_TIME} < @to GROUP BY 1`,
        period,
      )
      .map(({ source, articles }) => [source, articles]),
  );

/** In the order in which the events first come. */
export function byEvent(matches: Match[]): Match[][] {
  const events = new Map<number, Match[]>();
  for (const match of matches) (events.get(match.event) ?? events.set(match.event, []).get(match.event)!).push(match);
  return [...events.values()];
}
