import { DateTime } from 'luxon';
import type { TimelineDay } from '../../../shared/events';
import { headlineOf } from '../../../shared/headline';
import { termsOf } from '../../../shared/query/reading';
import { spellingFinder } from '../../../shared/query/spellings';
import { isDigest } from '../../ml/cluster/facts';
import type { Library } from '../db/library';
import { timeZoneOf } from '../db/settings';
import { interpret } from '../search/interpret';
import { soughtSpellings } from '../search/relevance';
import { leadsOf } from './event-lists';
import { getEventRows } from './events';
import { openingsOf } from './interests';
import { byEvent, endOfNews, matchesIn, type Match } from './periods';
import { byPriority } from './priority';
import { withoutLookalikes } from './top-events';

/** Of all the days together. A day with more than its share is narrowed to its starred events and its largest. */
const [MOST_READ, MOST_RANKED] = [1500, 500];

const weightOf = (flashes: Match[]) => flashes.length + (flashes.some(({ isStarred }) => isStarred) ? MOST_RANKED : 0);

/** Headlines that name what is asked for come first. Digests mention everything, and come last. */
function placeFinder(library: Library, query: string): (headline: string) => number {
  const reading = interpret(library, query);
  const tags = termsOf(reading).flatMap((term) => (term.type === 'tag' ? { text: term.value } : []));
  const find = spellingFinder([...soughtSpellings(library, reading), ...tags]);
  return (headline) => (isDigest(headline) ? 2 : find(headline).length > 0 ? 0 : 1);
}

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

  const placeOf = placeFinder(library, query);
  const share = (most: number) => Math.max(eventsADay, Math.ceil(most / length));
  return days.map(({ day, matches }) => {
    const likeliest = byEvent(matches)
      .sort((a, b) => weightOf(b) - weightOf(a))
      .slice(0, share(query ? MOST_READ : MOST_RANKED));
    const leads = openingsOf(
      library,
      leadsOf(
        library,
        likeliest.flat().map(({ key }) => key),
      ),
    );
    const places = new Map(leads.map((lead) => [lead.key, placeOf(headlineOf(lead))]));
    const byPlace = (keys: number[]) => keys.sort((a, b) => places.get(a)! - places.get(b)!);
    const ranked = byPlace(byPriority(library, byPlace([...places.keys()]).slice(0, share(MOST_RANKED))));
    return {
      day,
      articles: matches.length,
      events: getEventRows(library, withoutLookalikes(library, ranked, eventsADay)),
    };
  });
}
