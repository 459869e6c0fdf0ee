import { DateTime } from 'luxon';
import type { TimelineDay } from '../../../shared/events';
import type { Library } from '../db/library';
import { timeZoneOf } from '../db/settings';
import { Selection } from '../search';
import { SORT_TIME } from '../search/conditions';
import { leadsOf } from './event-lists';
import { getEventRows } from './events';
import { byPriority } from './priority';

/** Of all the days together. A day with more than its share is narrowed to its starred events and its largest. */
const MOST_RANKED = 600;

/** The time of the newest article, from which "lately" is counted, so that a library which has not been fed still has a view. */
export const latestTime = (library: Library) =>
  library.value<number>(`SELECT ${SORT_TIME} FROM articles INDEXED BY articles_listed ORDER BY 1 DESC LIMIT 1`);

/** The matching articles that are dated in a period, each with its time, event and source. */
export function matchesBetween(library: Library, query: string, from: number, to: number) {
  const during = `${SORT_TIME} >= ${Math.round(from)} AND ${SORT_TIME} < ${Math.round(to)}`;
  const selection = new Selection(library, query, { narrowedBy: { test: during } });
  return library
    .once<[key: number, time: number, event: number, isStarred: number]>(
      `SELECT a.id, ${SORT_TIME}, (SELECT event FROM article_events WHERE article_id = a.id), starred_at IS NOT NULL ${selection.whole()}`,
    )
    .raw()
    .all(selection.values);
}

export function timeline(library: Library, query: string, length: number, eventsADay: number): TimelineDay[] {
  const latest = latestTime(library);
  if (latest === undefined) return [];
  const lastDay = DateTime.fromMillis(latest, { zone: timeZoneOf(library) }).startOf('day');
  const days = Array.from({ length }, (_, i) => {
    const start = lastDay.minus({ days: length - 1 - i });
    return {
      day: start.toISODate()!,
      start: start.toMillis(),
      articles: 0,
      events: new Map<number, { keys: number[]; weight: number }>(),
    };
  });
  for (const [key, time, event, isStarred] of matchesBetween(library, query, days[0]!.start, latest + 1)) {
    const day = days.findLast(({ start }) => start <= time)!;
    const own = day.events.get(event) ?? day.events.set(event, { keys: [], weight: 0 }).get(event)!;
    own.keys.push(key);
    own.weight += isStarred ? MOST_RANKED : 1;
    day.articles++;
  }
  const share = Math.max(eventsADay, Math.ceil(MOST_RANKED / length));
  return days.map(({ day, articles, events }) => {
    const likeliest = [...events.values()].sort((a, b) => b.weight - a.weight).slice(0, share);
    const leads = leadsOf(
      library,
      likeliest.flatMap(({ keys }) => keys),
    );
    return { day, articles, events: getEventRows(library, byPriority(library, leads).slice(0, eventsADay)) };
  });
}
