// Which notes hold an article's event, however its articles are grouped by now.
import type { NoteMark } from '../../../../shared/notes';
import type { Library } from '../../db/library';
import { timeZoneOf } from '../../db/settings';
import { isoTime } from '../../insights/events';

/** SQL, after FROM, for the items `i` of the notes `n` that hold an article's event. */
export const itemsOfEvents = (article: string) => `article_events own
  CROSS JOIN article_events other ON other.event = own.event CROSS JOIN note_articles link ON link.article_id = other.article_id
  CROSS JOIN note_items i ON i.id = link.item_id CROSS JOIN notes n ON n.id = i.note_id WHERE own.article_id = ${article}`;

export const itemHolding = (library: Library, note: number, article: number) =>
  library.value<number>(`SELECT i.id FROM ${itemsOfEvents('?')} AND n.id = ?`, article, note);

export const sentAtOf = (library: Library, article: number) =>
  library.value<number | null>(`SELECT max(n.sent_at) FROM ${itemsOfEvents('?')}`, article) ?? undefined;

export function noteMarks(library: Library, keys: number[]): Record<number, NoteMark> {
  const zone = timeZoneOf(library);
  const sql = `SELECT n.id AS note, n.sent_at AS sentAt FROM ${itemsOfEvents('?')} ORDER BY n.sent_at DESC NULLS FIRST LIMIT 1`;
  return Object.fromEntries(
    keys.flatMap((key) =>
      library
        .rows<{ note: number; sentAt: number | null }>(sql, key)
        .map(({ note, sentAt }) => [key, { note, sentAt: sentAt === null ? null : isoTime(sentAt, zone) }]),
    ),
  );
}
