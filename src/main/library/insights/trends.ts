import { EVEN_CHANCE } from '../../../shared/articles';
import type { Trend, Trends } from '../../../shared/events';
import { foldInPlace } from '../../../shared/fold-text';
import { headlineOf } from '../../../shared/headline';
import { allOf, quote, termFor } from '../../../shared/query/compose';
import { kindsOf } from '../../ml/priority/news-kinds';
import { relatedAmong } from '../../ml/priority/related';
import { grow, isOrdinary, mayBeEveryday, placeOf, seedsOf } from '../../ml/trends/phrases';
import { riseOf } from '../../ml/trends/rise';
import type { Library } from '../db/library';
import { timeZoneOf } from '../db/settings';
import { IS_OPEN } from '../triage/undecided';
import { isoTime } from './events';
import { openingsOf } from './interests';
import { byEvent, endOfNews, matchesIn, volumesIn, type Period } from './periods';
import { earlierPeriods, sourceWeights } from './usual-level';

const HOUR = 3_600_000;
/** Thousands of terms are tried, so a term must rise more clearly than one of the analyst's few tags or companies. */
const LEAST_RISE = { tag: 2.5, company: 2, term: 4, everyday: 7 };
const MOST_SEEDS = 80;
/** A term says nothing more if this share of its events are those of one that has risen more. */
const SAME_FROM = 0.6;
/** One shared word makes two headlines a little related, and this asks for more. */
const CLOSE_FROM = 0.6;
/** How much more a rise counts in the order where all its events have the analyst's tags or companies. */
const OWN_BOOST = 3;

/** An event, as its first flash in a period tells it. */
interface Told {
  key: number;
  source: number;
  flashes: number;
  /** The place of its period, with the present one last. */
  period: number;
  headline: string;
  folded: string;
  /** Its opening, folded too. */
  body: string;
}

function eventsIn(library: Library, query: string, period: Period, weights: Map<number, number>) {
  const events = byEvent(matchesIn(library, query, period).filter(({ source }) => weights.has(source))).map(
    (flashes) => ({ ...flashes.at(-1)!, flashes: flashes.length }),
  );
  const keys = events.map(({ key }) => key);
  return openingsOf(library, keys).map((text, i) => {
    const headline = headlineOf(text);
    return {
      ...events[i]!,
      headline,
      body: foldInPlace(text.body).toLowerCase(),
      folded: foldInPlace(headline).toLowerCase(),
    };
  });
}

const NAMED = {
  tag: `SELECT name, article AS key FROM (
      SELECT tag_id, article_id AS article FROM wanted CROSS JOIN decisions ON article_id = wanted.id WHERE confirmed = 1
      UNION SELECT tag_id, a.id FROM wanted CROSS JOIN suggestions ON article_id = wanted.id CROSS JOIN articles a ON a.id = wanted.id
        WHERE confidence >= ${EVEN_CHANCE} AND ${IS_OPEN}
      UNION SELECT tag_id, a.id FROM wanted CROSS JOIN rule_matches ON article_id = wanted.id CROSS JOIN articles a ON a.id = wanted.id WHERE ${IS_OPEN}
    ) JOIN tags ON id = tag_id`,
  company: `SELECT name, article_id AS key FROM wanted CROSS JOIN mentions ON article_id = wanted.id CROSS JOIN companies c ON c.id = company_id`,
};

function eventsByName(library: Library, kind: keyof typeof NAMED, events: Told[]): Map<string, Told[]> {
  const byKey = new Map(events.map((event) => [event.key, event]));
  const named = new Map<string, Told[]>();
  for (const { name, key } of library.rows<{ name: string; key: number }>(
    `WITH wanted AS MATERIALIZED (SELECT value AS id FROM json_each(?)) ${NAMED[kind]}`,
    JSON.stringify([...byKey.keys()]),
  ))
    (named.get(name) ?? named.set(name, []).get(name)!).push(byKey.get(key)!);
  return named;
}

type Measure = (events: Told[]) => { now: Told[]; usual: number; score: number };

/** Returns a test of whether most of some of these events are related to another of them. */
function oneStoryTest(events: Told[]): (some: Told[]) => boolean {
  let related: Map<Told, Told[]> | undefined;
  return (some) => {
    related ??= new Map(
      relatedAmong(events).map((own, i) => [
        events[i]!,
        [...own].flatMap(([at, closeness]) => (closeness >= CLOSE_FROM ? events[at]! : [])),
      ]),
    );
    return 2 * some.filter((event) => related!.get(event)!.some((other) => some.includes(other))).length > some.length;
  };
}

/** Phrases of the present period's headlines with their events, each grown from a seed that has risen. */
function eventsByPhrase(events: Told[], present: number, measure: Measure): Map<string, Told[]> {
  const seeded = new Map<string, Told[]>();
  for (const event of events.toReversed())
    for (const seed of seedsOf(event.folded))
      (seeded.get(seed) ?? (event.period === present ? seeded.set(seed, []).get(seed) : undefined))?.push(event);
  const risen = [...seeded]
    .map(([seed, own]) => ({ seed, own, ...measure(own) }))
    .filter(({ score }) => score >= LEAST_RISE.term)
    .sort((a, b) => b.score - a.score);
  const isOneStory = oneStoryTest(events.filter(({ period }) => period === present));
  return new Map(
    risen.slice(0, MOST_SEEDS).flatMap(({ seed, own, now }) => {
      const phrase = grow(
        seed,
        now.map(({ folded }) => folded),
      );
      if (!phrase || kindsOf(phrase).includes('routine')) return [];
      const { headline, folded } = now.find((event) => placeOf(phrase, event.folded) >= 0)!;
      const at = placeOf(phrase, folded);
      const name = headline.slice(at, at + phrase.length);
      const named = new Set(own.filter((event) => placeOf(phrase, event.folded) >= 0));
      // Many unrelated headlines may have a word such as “court” or 金山, and it is then no topic.
      if (isOrdinary(phrase) && !isOneStory(now.filter((event) => named.has(event)))) return [];
      // An everyday word may be in more headlines by chance, and the texts below them then show little rise.
      const said = () => events.filter((event) => named.has(event) || placeOf(phrase, event.body) >= 0);
      const isWeak = (some: Told[]) => measure(some).score < LEAST_RISE.everyday;
      return mayBeEveryday(name) && (isWeak([...named]) || isWeak(said())) ? [] : [[name, [...named]]];
    }),
  );
}

/** The tags, companies and terms that more events have than usual, among those that match. Reprints count once. */
export const trends = (library: Library, query: string, hours: number, limit?: number): Trends =>
  library.read(() => {
    const to = endOfNews(library);
    if (to === undefined) return { period: null, compared: 0, rising: [] };
    const period = { from: to - hours * HOUR, to };
    const [volumes, earlier] = [volumesIn(library, period), earlierPeriods(library, period)];
    const weights = sourceWeights(volumes, earlier);
    const weekly = sourceWeights(
      volumes,
      earlier.filter(({ isSameWeekday }) => isSameWeekday),
    );
    const periods = [...earlier, period];
    const events = periods.flatMap((own, i) =>
      eventsIn(library, query, own, weights).map((event): Told => ({ ...event, period: i })),
    );

    const measure: Measure = (own) => {
      let [overall, onWeekday] = [0, 0];
      for (const { period: i, source } of own) {
        if (earlier[i]) overall += weights.get(source)!;
        if (earlier[i]?.isSameWeekday) onWeekday += weekly.get(source) ?? 0;
      }
      // What comes every Wednesday is not rising on a Wednesday.
      const [now, usual] = [own.filter((event) => !earlier[event.period]), Math.max(overall, onWeekday)];
      return { now, usual, score: riseOf(now.length, usual) };
    };
    const risen = (kind: Trend['kind'], named: Map<string, Told[]>) =>
      [...named]
        .map(([name, own]) => ({ kind, name, own, ...measure(own) }))
        .filter(({ score }) => score >= LEAST_RISE[kind])
        .sort((a, b) => b.score - a.score || b.name.length - a.name.length);

    const named = { company: eventsByName(library, 'company', events), tag: eventsByName(library, 'tag', events) };
    const found = (['company', 'tag'] as const).flatMap((kind) => risen(kind, named[kind]));
    const ofAnalyst = new Set([...named.company.values(), ...named.tag.values()].flat());
    const weightOf = ({ score, now }: (typeof found)[number]) =>
      score * (1 + (OWN_BOOST * now.filter((event) => ofAnalyst.has(event)).length) / now.length);
    for (const term of risen('term', eventsByPhrase(events, earlier.length, measure))) {
      const repeats = ({ kind, name, now }: typeof term) =>
        (kind !== 'tag' || name === term.name) &&
        term.now.filter((event) => now.includes(event)).length >= SAME_FROM * term.now.length;
      if (!found.some(repeats)) found.push(term);
    }
    const zone = timeZoneOf(library);
    return {
      period: { from: isoTime(period.from - 1, zone), to: isoTime(to - 1, zone) },
      compared: weights.size > 0 ? earlier.length : 0,
      rising: found
        .sort((a, b) => weightOf(b) - weightOf(a))
        .slice(0, limit)
        .map(({ kind, name, own, now, usual, score }) => ({
          kind,
          name,
          query: allOf(query, kind === 'term' ? quote(name) : termFor(kind, name)),
          events: now.length,
          usual: Number(usual.toFixed(1)),
          score: Number(score.toFixed(1)),
          history: periods.map((_, i) => own.filter((event) => event.period === i).length),
          headline: now.reduce((a, b) => (b.flashes > a.flashes ? b : a)).headline,
        })),
    };
  });
