import { z } from 'zod';
import {
  EVENT_ORDERS,
  MOST_TREND_HOURS,
  type EventRow,
  type Reason,
  type TimelineDay,
  type Today,
  type Trends,
} from '../events';
import { queryText } from '../triage';
import { takes } from './declare';

const query = queryText.default('');
const key = z.int();
const keys = z.array(key).max(1000);
const limit = z.int().min(0).optional();

export const insightCalls = {
  /** One key for each matching event: that of its matching article with the best headline. */
  events: takes({ query, limit, sort: z.enum(EVENT_ORDERS).default('newest') }).gives<number[]>(),
  /** The keys of the matching articles, the highest priority first. */
  byPriority: takes({ query, limit, unit: z.enum(['article', 'story', 'event']) }).gives<number[]>(),
  /** In the order of the keys. Those that are gone are left out. */
  eventRows: takes({ keys }).gives<EventRow[]>(),
  /** The keys of an event's articles, oldest first. */
  eventFlashes: takes({ key }).gives<number[]>(),
  /** A list for each key, with the weightiest reason first. */
  priorityReasons: takes({ keys }).gives<Reason[][]>(),
  /** The days up to the library's newest article, oldest first. */
  timeline: takes({
    query,
    days: z.int().min(1).max(366).default(14),
    eventsADay: z.int().min(0).max(20).default(2),
  }).gives<TimelineDay[]>(),
  /** `since` is when the analyst last looked. */
  today: takes({ since: z.number().nullable() }).gives<Today>(),
  /** What is rising in the hours up to the library's newest article, the clearest rise first. */
  trends: takes({ query, hours: z.int().min(1).max(MOST_TREND_HOURS).default(24), limit }).gives<Trends>(),

  /** Takes these flashes out of their event, as an event of their own. */
  splitEvent: takes({ keys: keys.min(1) }).gives<void>(),
  joinEvents: takes({ keys: keys.min(2) }).gives<void>(),
  lessLikeThis: takes({ key, on: z.boolean().default(true) }).gives<void>(),
};
