import { DateTime } from 'luxon';
import { LOCALES, longDate, safeLink, timeOf, zonedTime } from '../../../shared/citation';
import type { Briefing, BriefingEntry, BriefingGroup, ReportSetup } from '../../../shared/reports';
import { wordsFor, type BriefedEvent } from './event';
import { groupsOf, tally } from './grouping';
import { WORDS } from './words';

const MOST_BARS = 12;
const EVEN_CHANCE = 0.5;

/** What a briefing holds. */
export interface Contents {
  events: BriefedEvent[];
  stories: number;
  /** The tags or companies that its query names. */
  asked: string[];
  from?: DateTime;
  now: DateTime;
}

/** A rule's suggestion has no confidence. */
const isLikely = ({ confidence }: BriefedEvent['suggested'][number]) => (confidence ?? 1) >= EVEN_CHANCE;

/** An unlikely guess files an event only if the query asked for it, or if the event has no other tag. */
function withoutGuesses(event: BriefedEvent, asked: string[]): BriefedEvent {
  const kept = event.suggested.filter((tag) => isLikely(tag) || asked.includes(tag.name));
  return { ...event, suggested: kept.length + event.confirmed.length > 0 ? kept : event.suggested.slice(0, 1) };
}

function entryOf(event: BriefedEvent, setup: ReportSetup): BriefingEntry {
  const { source, published, url, others } = event;
  const words = WORDS[setup.language];
  const percent = (confidence: number | null) =>
    confidence === null ? '' : `${Math.min(99, Math.round(100 * confidence))}%`;
  const sure = new Set([...(setup.groupBy === 'company' ? event.companies : []), ...event.confirmed]);
  return {
    ...wordsFor(event, setup.excerpts),
    byline: [source, published && zonedTime(timeOf(published), setup.language), others > 0 && words.others(others)]
      .filter(Boolean)
      .join(' · '),
    url: safeLink(url),
    note: setup.notes ? event.note : '',
    tags: [
      ...[...sure].map((text) => ({ text, suggested: false })),
      ...(setup.suggestions && setup.marks ? event.suggested.filter(isLikely) : []).map(({ name, confidence }) => ({
        text: words.suggestion(name, percent(confidence)),
        suggested: true,
      })),
    ],
  };
}

/** With no period, the days that the events span. */
function periodOf({ events, from, now }: Contents, language: ReportSetup['language']): string {
  const locale = LOCALES[language];
  if (from) return `${from.toLocaleString(DateTime.DATETIME_MED, { locale })} – ${zonedTime(now, language)}`;
  const days = events.flatMap(({ published }) => published ?? []).sort();
  const ends = days.length > 0 ? [days[0]!, days.at(-1)!].map(timeOf) : [now];
  return [...new Set(ends.map((day) => day.toLocaleString(DateTime.DATE_MED, { locale })))].join(' – ');
}

/** Starred events lead each group. */
export function composeBriefing(contents: Contents, setup: ReportSetup, mostEntries = Infinity): Briefing {
  const { events, stories, asked } = contents;
  const { language, groupBy } = setup;
  const words = WORDS[language];
  const starredFirst = events
    .map((event) => withoutGuesses(event, asked))
    .sort((a, b) => Number(b.starred) - Number(a.starred));
  let room = mostEntries;
  const groups = groupsOf(starredFirst, setup, asked).map(([name, own]): BriefingGroup => {
    const entries = own.slice(0, room).map((event) => entryOf(event, setup));
    room -= entries.length;
    const heading = name && groupBy === 'day' ? longDate(timeOf(name), language) : name;
    return { name: heading ?? words.rest[groupBy], stories: own.length, entries };
  });
  const bars = setup.chart ? tally(starredFirst, setup).slice(0, MOST_BARS) : [];
  return {
    language,
    title: setup.title || words.title,
    summary: [
      periodOf(contents, language),
      ...(events.length === stories ? [] : [words.events(events.length)]),
      words.stories(stories),
      words.sources(new Set(events.flatMap(({ sources }) => sources)).size),
    ].join(' · '),
    stories,
    chart: {
      title: words.chart[groupBy === 'company' ? groupBy : 'tag'],
      legend: bars.some(({ suggested }) => suggested > 0) ? words.legend : null,
      bars,
    },
    groups: groups.filter(({ entries }) => entries.length > 0),
    noteLabel: words.note,
  };
}
