// An event is one announcement, release, speech or move, with all its flashes. Calls name it by any one of its articles.

export const EVENT_ORDERS = ['newest', 'priority', 'relevance'] as const;
export type EventOrder = (typeof EVENT_ORDERS)[number];

/** An event, as one of its articles stands for it in a list. */
export interface EventRow {
  /** That article. */
  key: number;
  /** The same for all of the event's articles. It may change when the event is split or joined. */
  event: number;
  headline: string;
  /** In the order in which they reported it. */
  sources: string[];
  flashes: number;
  /** The times of that article, and of the first and last flash: ISO 8601, in the library's time zone. */
  time: string;
  first: string;
  last: string;
  /** Whether every flash is. */
  read: boolean;
  archived: boolean;
  /** Whether any flash is. */
  starred: boolean;
  /** Whether a flash with new facts has come since the analyst read or archived it. */
  updated: boolean;
  /** Whether the analyst has asked for less like it. */
  lowered: boolean;
}

/** Why an event stands where it does in the order of priority. */
export type Reason =
  | { kind: 'starred' }
  /** The analyst's many stars speak for it, though it resembles no one of them. */
  | { kind: 'learned' }
  /** It resembles one that the analyst starred or put into a note, or one that they asked for less of. */
  | { kind: 'like' | 'likeLowered'; headline: string }
  | { kind: 'watchlist' | 'tags'; names: string[] }
  | { kind: 'carried'; sources: number; flashes: number };

export interface TimelineDay {
  /** As 2026-08-18, in the library's time zone. */
  day: string;
  articles: number;
  /** Its main events, the highest priority first. */
  events: EventRow[];
}

export const MOST_TREND_HOURS = 168;

/** A tag, a company or a term that is in more events than usual. */
export interface Trend {
  kind: 'tag' | 'company' | 'term';
  name: string;
  /** Finds its articles. */
  query: string;
  events: number;
  /** How many there would be at its usual level. */
  usual: number;
  /** How unlikely the rise is to be chance. */
  score: number;
  /** Its events in each earlier period that it was compared with, oldest first, and then in this one. */
  history: number[];
  /** Of the event that was most widely carried. */
  headline: string;
}

export interface Trends {
  /** The period: ISO 8601, in the library's time zone. Null in an empty library. */
  period: { from: string; to: string } | null;
  /** How many earlier periods tell the usual level. With none, nothing can be called rising. */
  compared: number;
  rising: Trend[];
}

/** The front page. Each list has one key an event, the highest priority first, and no event is in two. */
export interface Today {
  /** How much has come since the analyst last looked, archived or not. On a first visit, it is the latest day's news. */
  articles: number;
  events: number;
  /** From when the news is dated, as ISO 8601 in the library's time zone. Null in an empty library. */
  from: string | null;
  /** Whether stars or notes have taught the order yet. */
  isLearned: boolean;
  top: number[];
  /** Where little is new, the latest day's other events fill the page. */
  earlier: number[];
  watched: number[];
  /** For each of these keys, about how many other events tell the same story. */
  related: Record<number, number>;
}
