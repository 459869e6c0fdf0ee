import { DateTime } from 'luxon';
import type { TimelineDay } from '../../../shared/events';
import { headlineOf } from '../../../shared/headline';
import { termsOf } from '../../../shared/query/reading';
import { spellingFinder } from '../../../shared/query/spellings';
import { isDigest } from '../../ml/cluster/facts';
import { termsOfName } from '../../ml/text/terms';
import type { Library } from '../db/library';
import { timeZoneOf } from '../db/settings';
import { interpret } from '../search/interpret';
import { soughtSpellings } from '../search/relevance';
import { leadsOf } from './event-lists';
import { getEventRows } from './events';
import { openingsOf } from './interests';
import { byEvent, endOfNews, matchesIn, type Match } from './periods';
import { byPriority } from './priority';

/** Of all the days together. A day with more than its share is narrowed to its starred events and its largest. */
const [MOST_READ, MOST_RANKED] = [1500, 500];

const DIGEST = 2;
/** The share of the shorter headline's terms. */
const ALIKE_FROM = 0.5;
const LOOKED_AT_FOR_EACH = 4;

const weightOf = (flashes: Match[]) => flashes.length + (flashes.some(({ isStarred }) => isStarred) ? MOST_RANKED : 0);

/** Headlines that name what is asked for come first. Digests mention everything, and come last. */
function placeFinder(library: Library, query: string): (headline: string) => number {
  const reading = interpret(library, query);
  const tags = termsOf(reading).flatMap((term) => (term.type === 'tag' ? { text: term.value } : []));
  const find = spellingFinder([...soughtSpellings(library, reading), ...tags]);
  return (headline) => (isDigest(headline) ? DIGEST : find(headline).length > 0 ? 0 : 1);
}

/** These, with any that is worded much like an earlier one moved to the end. */
function repeatsLast(keys: number[], headlines: Map<number, string>): number[] {
  const [earlier, shown, passed]: [Set<number>[], number[], number[]] = [[], [], []];
  for (const key of keys) {
    const own = termsOfName(headlines.get(key)!);
    const isAlike = earlier.some(
      (terms) => own.filter((term) => terms.has(term)).length > ALIKE_FROM * Math.min(own.length, terms.size),
    );
    (isAlike ? passed : shown).push(key);
    if (!isAlike) earlier.push(new Set(own));
  }
  return [...shown, ...passed];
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
    const headlines = new Map(leads.map((lead) => [lead.key, headlineOf(lead)]));
    const places = new Map(Array.from(headlines, ([key, headline]) => [key, placeOf(headline)]));
    const byPlace = (keys: number[]) => keys.sort((a, b) => places.get(a)! - places.get(b)!);
    const ranked = byPlace(byPriority(library, byPlace([...places.keys()]).slice(0, share(MOST_RANKED))));
    const looked = ranked.slice(0, LOOKED_AT_FOR_EACH * eventsADay);
    const news = looked.filter((key) => places.get(key) !== DIGEST);
    const shown = [...repeatsLast(news, headlines), ...looked.slice(news.length)].slice(0, eventsADay);
    return { day, articles: matches.length, events: getEventRows(library, shown) };
  });
}
