// Notes and highlights are few, so they are searched by reading them.
import { foldText } from '../../../../shared/fold-text';
import { noteTitle } from '../../../../shared/note-page/compose';
import type { NoteFields, NoteListing } from '../../../../shared/notes';
import type { Library } from '../../db/library';
import { timeZoneOf } from '../../db/settings';
import { isoTime } from '../../insights/events';
import { NOTES_IN_ORDER } from './notes';

export const wordsOf = (query: string) => foldText(query).match(/[^\s"“”]+/g) ?? [];

export function holdsAll(words: string[], texts: string[]): boolean {
  const text = words.length > 0 ? foldText(texts.join('\n')) : '';
  return words.every((word) => text.includes(word));
}

export function findNotes(library: Library, query: string, limit = Infinity): NoteListing[] {
  const [words, zone, found] = [wordsOf(query), timeZoneOf(library), [] as NoteListing[]];
  for (const note of library.rows<NoteFields & { id: number; sentAt: number | null }>(
    `SELECT id, title, summary, language, sent_at AS sentAt ${NOTES_IN_ORDER}`,
  )) {
    if (found.length >= limit) break;
    const items = library.rows<Record<'kind' | 'text', string>>(
      `SELECT kind, concat_ws(char(10), headline, facts, view, (SELECT group_concat(value ->> 'text', char(10)) FROM json_each(quotes)), source) AS text
       FROM note_items WHERE note_id = ? ORDER BY kind, position`,
      note.id,
    );
    const [title, sentAt] = [noteTitle(note), note.sentAt === null ? null : isoTime(note.sentAt, zone)];
    const lines = [note.summary, ...items.map(({ text }) => text)].join('\n').split('\n').filter(Boolean);
    if (!holdsAll(words, [title, sentAt?.slice(0, 10) ?? '', ...lines])) continue;
    const line = lines.find((own) => words.some((word) => holdsAll([word], [own]))) ?? lines[0] ?? '';
    found.push({ id: note.id, title, sentAt, events: items.filter(({ kind }) => kind === 'event').length, line });
  }
  return found;
}
