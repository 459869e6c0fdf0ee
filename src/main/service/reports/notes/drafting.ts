// Puts events into the draft. Each of these must run inside a transaction.
import { MOST_NOTE_EVENTS, type NoteItem, type NoteLanguage, type NoteTemplate } from '../../../../shared/notes';
import { Problem } from '../../../../shared/problem';
import type { Library } from '../../../library/db/library';
import { addItem, itemsOf, moveItems } from '../../../library/reports/notes/items';
import { itemHolding } from '../../../library/reports/notes/marks';
import { draftOf, editNote, getNote, startNote } from '../../../library/reports/notes/notes';
import type { PreparedEvent } from './queries';

/** The heading after a section's last event. Events with no section stand before every heading. */
function endOf(items: NoteItem[], section?: string): number | undefined {
  const headings = items.filter(({ kind }) => kind === 'section');
  return headings[headings.findIndex(({ headline }) => headline === section) + 1]?.id;
}

export function addEvents(library: Library, events: PreparedEvent[], language?: NoteLanguage) {
  const isChinese = events.filter(({ headline }) => /\p{Script=Han}/u.test(headline)).length > events.length / 2;
  const note = draftOf(library) ?? startNote(library, language ?? (isChinese ? 'zh' : 'en'));
  const earlier = itemsOf(library, note);
  let added = 0;
  const items = events.map((event) => {
    const held = itemHolding(library, note, event.articles[0]);
    added += Number(held === undefined);
    return held ?? addItem(library, note, event, endOf(earlier, event.section));
  });
  if (added > 0 && earlier.filter(({ kind }) => kind === 'event').length + added > MOST_NOTE_EVENTS)
    throw new Problem('noteTooLong', { limit: MOST_NOTE_EVENTS });
  return { note, added, items };
}

/** The draft's events that stand before every heading, and whose articles the library still has. */
export function unfiledEvents(library: Library): NoteItem[] {
  const draft = draftOf(library);
  const items = draft === undefined ? [] : itemsOf(library, draft);
  const first = items.findIndex(({ kind }) => kind === 'section');
  return items.slice(0, first < 0 ? undefined : first).filter(({ article }) => article !== null);
}

/** Gives the draft what is new in the template, and leaves what the analyst has made of it. `filed` gives items' sections. */
export function followTemplate(
  library: Library,
  [before, after]: [NoteTemplate, NoteTemplate],
  filed: Map<number, string | undefined>,
): void {
  const id = draftOf(library);
  const draft = id === undefined ? null : getNote(library, id);
  if (!draft) return;
  if (draft.title === before.title) editNote(library, draft.id, { title: after.title });
  const known = [...before.sections.map(({ name }) => name), ...draft.items.map(({ headline }) => headline)];
  const fresh = after.sections.map(({ name }) => name).filter((name) => !known.includes(name));
  for (const headline of new Set(fresh)) addItem(library, draft.id, { kind: 'section', headline });
  const items = itemsOf(library, draft.id);
  for (const { id: item } of items) {
    const section = filed.get(item);
    if (section && fresh.includes(section)) moveItems(library, draft.id, [item], endOf(items, section));
  }
}
