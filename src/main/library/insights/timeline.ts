import { DateTime } from 'luxon';
import type { TimelineDay } from '../../../shared/events';
import type { Library } from '../db/library';
import { timeZoneOf } from '../db/settings';
import { leadsOf } from './event-lists';
import { getEventRows } from './events';
import { byEvent, endOfNews, matchesIn, type Match } from './periods';
import { byPriority } from './priority';
import { withoutLookalikes } from './top-events';

/** Of all the days together. A day with more than its share is narrowed to its starred events and its largest. */
const MOST_RANKED = 500;

const weightOf = (flashes: Match[]) => flashes.length + (flashes.some(({ isStarred }) => isStarred) ? MOST_RANKED : 0);

export function timeline(library: Library, query: string, length: number, eventsADay: number): TimelineDay[] {
  const end = endOfNews(library);
  if (end === undefined) return [];
  const lastDay = DateTime.fromMillis(end - 1, { zone: timeZoneOf(library) }).startOf('day');
  const days = Array.from({ length }, (_, i) => lastDay.minus({ days: length - 1 - i })).map((day) => ({
    day: day.toISODate()!,
    start: day.toMillis(),
    matches: [] as Match[],
  }));
  for (const match of matchesIn(library, query, { from: days[0]!.start, to: end }))
    days.findLast(({ start }) => start <= match.time)!.matches.push(match);

  const share = Math.max(eventsADay, Math.ceil(MOST_RANKED / length));
  return days.map(({ day, matches }) => {
    const likeliest = byEvent(matches)
      .sort((a, b) => weightOf(b) - weightOf(a))
      .slice(0, share);
    const leads = leadsOf(
      library,
      likeliest.flat().map(({ key }) => key),
    );
    const main = withoutLookalikes(library, byPriority(library, leads), eventsADay);
    return { day, articles: matches.length, events: getEventRows(library, main) };
  });
}
