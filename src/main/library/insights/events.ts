import { DateTime } from 'luxon';
import type { EventRow } from '../../../shared/events';
import type { Text } from '../../../shared/examples';
import { headlineOf } from '../../../shared/headline';
import type { Library } from '../db/library';
import { timeZoneOf } from '../db/settings';
import { SORT_TIME } from '../search/conditions';

export const eventOf = (library: Library, key: number) =>
  library.value<number>('SELECT event FROM article_events WHERE article_id = ?', key);

/** These articles, and all the others of their events. */
export const withWholeEvents = (library: Library, keys: number[]) =>
  library.column<number>(
    `SELECT article_id FROM article_events
     WHERE event IN (SELECT event FROM json_each(?) k CROSS JOIN article_events ON article_id = k.value)`,
    JSON.stringify(keys),
  );

export interface StoredFlash {
  key: number;
  source: string;
  time: number;
  addedAt: number;
  readAt: number | null;
  archivedAt: number | null;
  starred: number;
  lowered: number;
}

/** Oldest first. */
export const flashesOf = (library: Library, event: number) =>
  library.rows<StoredFlash>(
    `SELECT a.id AS key, s.name AS source, ${SORT_TIME} AS time, added_at AS addedAt, read_at AS readAt,
       archived_at AS archivedAt, starred_at IS NOT NULL AS starred, a.id IN (SELECT article_id FROM lowered_articles) AS lowered
     FROM article_events CROSS JOIN articles a ON a.id = article_id JOIN sources s ON s.id = source_id
     WHERE event = ? ORDER BY time, key`,
    event,
  );

/** The articles of this one's event, oldest first. */
export const flashKeysOf = (library: Library, key: number) =>
  library.column<number>(
    `SELECT a.id FROM article_events CROSS JOIN articles a ON a.id = article_id
     WHERE event = (SELECT event FROM article_events WHERE article_id = ?) ORDER BY ${SORT_TIME}, a.id`,
    key,
  );

/** When the analyst read or archived it. */
export const seenAt = ({ readAt, archivedAt }: StoredFlash) => Math.min(readAt ?? Infinity, archivedAt ?? Infinity);

/** The flashes that came after the analyst had dealt with the event, and that they have not seen. */
export function lateFlashes(flashes: StoredFlash[]): StoredFlash[] {
  const firstSeen = flashes.reduce((least, flash) => Math.min(least, seenAt(flash)), Infinity);
  return flashes.filter((flash) => seenAt(flash) === Infinity && flash.addedAt > firstSeen);
}

export const isoTime = (time: number, zone: string) =>
  DateTime.fromMillis(time, { zone }).toISO({ suppressMilliseconds: true })!;

/** In the order of the keys. Those that are gone are left out. */
export function getEventRows(library: Library, keys: number[]): EventRow[] {
  const zone = timeZoneOf(library);
  return library.read(() =>
    library
      .rows<Text & Pick<EventRow, 'key' | 'event'>>(
        `SELECT a.id AS key, event, title, substr(body, 1, 400) AS body
         FROM json_each(?) k CROSS JOIN articles a ON a.id = k.value CROSS JOIN article_events ON article_id = a.id ORDER BY k.key`,
        JSON.stringify(keys),
      )
      .map(({ key, event, ...text }) => {
        const flashes = flashesOf(library, event);
        return {
          key,
          event,
          headline: headlineOf(text),
          sources: [...new Set(flashes.map(({ source }) => source))],
          flashes: flashes.length,
          time: isoTime(flashes.find((flash) => flash.key === key)!.time, zone),
          first: isoTime(flashes[0]!.time, zone),
          last: isoTime(flashes.at(-1)!.time, zone),
          read: flashes.every(({ readAt }) => readAt !== null),
          archived: flashes.every(({ archivedAt }) => archivedAt !== null),
          starred: flashes.some(({ starred }) => starred),
          updated: lateFlashes(flashes).length > 0,
          lowered: flashes.some(({ lowered }) => lowered),
        };
      }),
  );
}
