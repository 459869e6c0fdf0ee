import type { ItemFields, NoteItem, Quote } from '../../../../shared/notes';
import { Problem } from '../../../../shared/problem';
import type { Library } from '../../db/library';
import { timeZoneOf } from '../../db/settings';
import { isoTime } from '../../insights/events';
import { itemsOfEvents } from './marks';

export interface NewItem extends Pick<NoteItem, 'kind' | 'headline'> {
  facts?: string;
  view?: string;
  source?: string;
  url?: string | null;
  published?: number | null;
  /** Its event's articles, led by the one that it is taken from. */
  articles?: number[];
  /** False where a first draft picked it by priority. */
  chosen?: boolean;
}

type StoredItem = Omit<NoteItem, 'quotes' | 'published' | 'sentBefore'> & {
  quotes: string;
  published: number | null;
  sentBefore: number | null;
};

export function itemsOf(library: Library, note: number): NoteItem[] {
  const zone = timeZoneOf(library);
  const timeOf = (time: number | null) => (time === null ? null : isoTime(time, zone));
  return library
    .rows<StoredItem>(
      `SELECT id, kind, headline, facts, view, quotes, source, url, published,
         (SELECT id FROM articles WHERE id = item.article_id) AS article,
         (SELECT max(n.sent_at) FROM ${itemsOfEvents('item.article_id')} AND n.id != item.note_id) AS sentBefore
       FROM note_items item WHERE note_id = ? ORDER BY position, id`,
      note,
    )
    .map((item) => ({
      ...item,
      quotes: JSON.parse(item.quotes) as Quote[],
      published: timeOf(item.published),
      sentBefore: timeOf(item.sentBefore),
    }));
}

export function noteOfItem(library: Library, item: number): number {
  const note = library.value<number>('SELECT note_id FROM note_items WHERE id = ?', item);
  if (note === undefined) throw new Problem('unknownNoteItem');
  return note;
}

/** Puts some of a note's items, in this order, before another or last. */
export function moveItems(library: Library, note: number, items: number[], before?: number): void {
  const all = library.column<number>('SELECT id FROM note_items WHERE note_id = ? ORDER BY position, id', note);
  if ([...items, before].some((item) => item !== undefined && !all.includes(item)))
    throw new Problem('unknownNoteItem');
  const order = [
    ...all.flatMap((item) => [...(item === before ? items : []), ...(items.includes(item) ? [] : [item])]),
    ...(before === undefined ? items : []),
  ];
  for (const [position, item] of order.entries())
    library.run('UPDATE note_items SET position = @position WHERE id = @item AND position != @position', {
      position,
      item,
    });
}

export function addItem(library: Library, note: number, given: NewItem, before?: number): number {
  const { kind, headline, facts = '', view = '', source = '', url, published, articles = [], chosen = true } = given;
  const item = library.value<number>(
    `INSERT INTO note_items (note_id, position, kind, headline, facts, view, source, url, published, article_id, chosen)
     VALUES (?, (SELECT coalesce(max(position), -1) + 1 FROM note_items WHERE note_id = ?), ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id`,
    [note, note, kind, headline, facts, view, source, url ?? null, published ?? null, articles[0] ?? null, +chosen],
  )!;
  library.run(
    'INSERT INTO note_articles SELECT a.id, ? FROM json_each(?) CROSS JOIN articles a ON a.id = value',
    item,
    JSON.stringify(articles),
  );
  if (before !== undefined) moveItems(library, note, [item], before);
  return item;
}

export function editItem(library: Library, item: number, { headline, facts, view, quotes }: Partial<ItemFields>): void {
  library.run(
    `UPDATE note_items SET headline = coalesce(?, headline), facts = coalesce(?, facts), view = coalesce(?, view),
       quotes = coalesce(?, quotes) WHERE id = ?`,
    [headline ?? null, facts ?? null, view ?? null, quotes ? JSON.stringify(quotes) : null, item],
  );
}

/** A section's events stay, and join the section above. */
export function removeItem(library: Library, item: number): void {
  library.run('DELETE FROM note_items WHERE id = ?', item);
}
