// A list's row is a story or an event, and goes by the key of one of its articles.
import { allOf } from '../../../shared/query/compose';
import type { Listing, Rows } from '../../../shared/triage';
import type { Library } from '../db/library';
import { listEvents } from '../insights/event-lists';
import { eventOf, flashesOf, seenAt } from '../insights/events';
import { topEvents } from '../insights/top-events';
import { search } from '../search';
import { lastLooked } from './visits';

const GIVEN = 'json_each(@keys) k CROSS JOIN articles a ON a.id = k.value';

/** Selects the articles of the row that the article `a` stands for, as `id`. */
const membersOf = (events: boolean) =>
  events
    ? 'SELECT article_id AS id FROM article_events WHERE event = (SELECT event FROM article_events WHERE article_id = a.id)'
    : 'SELECT id FROM articles WHERE story = a.story';

/** Each article's event or story. Those that are gone are left out. */
function groupsOf(library: Library, keys: number[], events: boolean): Map<number, number | string> {
  const sql = events
    ? 'SELECT article_id, event FROM json_each(@keys) k CROSS JOIN article_events ON article_id = k.value'
    : `SELECT a.id, story FROM ${GIVEN}`;
  return new Map(
    library
      .once<[number, number | string]>(sql)
      .raw()
      .all({ keys: JSON.stringify(keys) }),
  );
}

/** It may give a row twice. */
function matching(library: Library, { query, sort, events }: Listing, limit?: number): number[] {
  if (sort === 'priority') return topEvents(library, query, { limit });
  const options = { limit, sort: sort === 'relevance' ? sort : undefined };
  const list = (text: string) =>
    events ? listEvents(library, text, options) : search(library, text, { ...options, oneAStory: true });
  return sort === 'watched' ? list(allOf(query, 'is:watched')).concat(list(query)) : list(query);
}

/** A late copy or a better headline would give a row another key, so a row that is `shown` keeps the one it has. */
export const listRows = (library: Library, listing: Listing, limit: number | undefined, shown: number[]): Rows =>
  library.read(() => {
    const fresh = matching(library, listing, limit);
    const all = shown.concat(fresh);
    const groups = groupsOf(library, all, listing.events);
    const keyOfGroup = new Map(all.toReversed().flatMap((key) => (groups.has(key) ? [[groups.get(key), key]] : [])));
    const rowOf = (key: number) => keyOfGroup.get(groups.get(key));
    return {
      keys: [...new Set(fresh.map((key) => rowOf(key)!))].slice(0, limit),
      gone: shown.filter((key) => rowOf(key) !== key),
      archived: library.column<number>(`SELECT a.id FROM ${GIVEN} WHERE archived_at IS NOT NULL`, {
        keys: JSON.stringify(shown),
      }),
    };
  });

export function countNewRows(library: Library, keys: number[], events: boolean): number {
  const firstOld = library.value<number>(
    `SELECT k.key FROM ${GIVEN} WHERE (SELECT added_at FROM articles WHERE id = (SELECT max(id) FROM (${membersOf(events)}))) <= @since LIMIT 1`,
    { keys: JSON.stringify(keys), since: lastLooked(library) },
  );
  return firstOld ?? keys.length;
}

/** The flashes that brought new facts after the analyst had dealt with the event, read since or not. Oldest first. */
export function updatesOf(library: Library, article: number): number[] {
  const flashes = flashesOf(library, eventOf(library, article) ?? 0);
  const firstSeen = Math.min(...flashes.map(seenAt));
  // One with nothing new took on the event's marks, which are older than it is.
  return flashes.filter((flash) => flash.addedAt > firstSeen && seenAt(flash) >= flash.addedAt).map(({ key }) => key);
}
