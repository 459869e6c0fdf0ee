import { DateTime } from 'luxon';
import { allOf, termFor } from '../../shared/query/compose';

/** What the inbox shows. But for the tags and days, each part is a piece of the query language. */
export interface Filter {
  /** One of the lists at the top of the sidebar, or a saved view. */
  base: string;
  tags: string[];
  tagMode: 'all' | 'any' | 'none';
  source: string;
  company: string;
  state: string;
  confidence: string;
  /** ISO days, both included. `from` may also roll, as `today` and `3d` do. */
  from: string;
  to: string;
  text: string;
}

export const LISTS = {
  inbox: '-is:archived',
  unread: 'is:unread is:unreviewed -is:archived',
  suggested: 'is:suggested -is:archived',
  starred: 'is:starred',
  all: '',
};

export const EVERYTHING: Filter = {
  base: LISTS.all,
  tags: [],
  tagMode: 'all',
  source: '',
  company: '',
  state: '',
  confidence: '',
  from: '',
  to: '',
  text: '',
};
export const INBOX: Filter = { ...EVERYTHING, base: LISTS.inbox };

export const addDays = (day: string, days: number) =>
  new Date(Date.parse(day) + days * 86_400_000).toISOString().slice(0, 10);

export const todayIn = (timeZone: string) => DateTime.now().setZone(timeZone).toISODate()!;

export const daysQuery = (from: string, to: string) =>
  [from && `after:${from}`, to && `before:${addDays(to, 1)}`].filter(Boolean).join(' ');

export function queryOf({ base, tags, tagMode, source, company, state, confidence, from, to, text }: Filter): string {
  const terms = tags.map((name) => `${tagMode === 'none' ? '-' : ''}${termFor('tag', name)}`);
  return allOf(
    base,
    terms.join(tagMode === 'any' ? ' OR ' : ' '),
    source,
    company,
    state,
    confidence,
    daysQuery(from, to),
    text,
  );
}
