import type { Note, NoteFields, NoteLanguage } from '../../../../shared/notes';
import { Problem } from '../../../../shared/problem';
import type { Library } from '../../db/library';
import { timeZoneOf } from '../../db/settings';
import { isoTime } from '../../insights/events';
import { addItem, itemsOf } from './items';
import { getTemplate } from './template';

export const NOTES_IN_ORDER = 'FROM notes ORDER BY sent_at DESC NULLS FIRST, opened_at DESC, id DESC';

/** The draft, or with none the note that was sent last. */
export const currentNote = (library: Library) => library.value<number>(`SELECT id ${NOTES_IN_ORDER} LIMIT 1`);

export const draftOf = (library: Library) =>
  library.value<number>('SELECT id FROM notes WHERE id = ? AND sent_at IS NULL', currentNote(library) ?? null);

export const lastSentAt = (library: Library) =>
  library.value<number | null>('SELECT max(sent_at) FROM notes') ?? undefined;

export function getNote(library: Library, id: number): Note | null {
  const [note] = library.rows<NoteFields & { sentAt: number | null }>(
    'SELECT title, summary, language, sent_at AS sentAt FROM notes WHERE id = ?',
    id,
  );
  if (!note) return null;
  const date = isoTime(note.sentAt ?? Date.now(), timeZoneOf(library));
  return { ...note, id, date, sentAt: note.sentAt === null ? null : date, items: itemsOf(library, id) };
}

/** A note that has gone out is a record, and is not changed by the way. */
export function requireUnsent(library: Library, note: number): number {
  const sentAt = library.value<number | null>('SELECT sent_at FROM notes WHERE id = ?', note);
  if (sentAt !== null) throw new Problem(sentAt === undefined ? 'unknownNote' : 'noteIsSent');
  return note;
}

/** Later than every other, whatever the clock says. */
const OPENED_NOW = '(SELECT max(@now, coalesce(max(opened_at), 0) + 1) FROM notes)';

/** It is in the language of the last note, if there is one. */
export function startNote(library: Library, language: NoteLanguage): number {
  const { title, sections } = getTemplate(library);
  const last = library.value<NoteLanguage>(`SELECT language ${NOTES_IN_ORDER} LIMIT 1`);
  const note = library.value<number>(
    `INSERT INTO notes (title, language, opened_at) VALUES (@title, @language, ${OPENED_NOW}) RETURNING id`,
    { title, language: last ?? language, now: Date.now() },
  )!;
  for (const { name } of sections) addItem(library, note, { kind: 'section', headline: name });
  return note;
}

export function editNote(library: Library, note: number, { title, summary, language }: Partial<NoteFields>): void {
  library.run(
    'UPDATE notes SET title = coalesce(?, title), summary = coalesce(?, summary), language = coalesce(?, language) WHERE id = ?',
    [title ?? null, summary ?? null, language ?? null, note],
  );
}

/** A note that is sent again keeps its date. */
export function markSent(library: Library, note: number): void {
  library.run(
    'UPDATE notes SET sent_at = ?, template_id = (SELECT max(id) FROM note_templates) WHERE id = ? AND sent_at IS NULL',
    Date.now(),
    note,
  );
}

export function reopenNote(library: Library, note: number): void {
  const sql = `UPDATE notes SET sent_at = NULL, template_id = NULL, opened_at = ${OPENED_NOW} WHERE id = @note`;
  if (library.run(sql, { note, now: Date.now() }).changes === 0) throw new Problem('unknownNote');
}

export function deleteNote(library: Library, note: number): void {
  if (library.run('DELETE FROM notes WHERE id = ?', note).changes === 0) throw new Problem('unknownNote');
}
