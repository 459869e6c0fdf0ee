import { z } from 'zod';
import {
  FIRST_DRAFT_EVENTS,
  MOST_NOTE_EVENTS,
  NOTE_LIMITS,
  itemFields,
  noteFields,
  noteLanguage,
  templateSchema,
  type Highlight,
  type Logo,
  type Note,
  type NoteListing,
  type NoteMark,
  type NoteTemplate,
} from '../notes';
import { queryText } from '../triage';
import { path, takes } from './declare';

const [note, item, article] = [z.int(), z.int(), z.int()];
/** Of the library's first note, should the call start it. By default, that of its events. Later notes follow the last. */
const language = noteLanguage.optional();
/** Goes on with the last edit, so that one undo takes back both. The window is not told of it. */
const continued = z.boolean().optional();
const passage = z.string().trim().min(1).max(NOTE_LIMITS.passage);
const search = { query: queryText.default(''), limit: z.int().positive().optional() };

export const noteCalls = {
  /** By default the draft, or with none the note that was sent last. */
  note: takes({ note: note.optional() }).gives<Note | null>(),
  /** Those that hold every word, drafts first and then the newest. */
  notes: takes(search).gives<NoteListing[]>(),
  noteMarks: takes({ keys: z.array(article).max(1000) }).gives<Record<number, NoteMark>>(),
  /** The flash to read for this one: itself, or if it is a bare headline, the story of its event that tells it. */
  eventStory: takes({ article }).gives<number>(),

  /** Makes a new draft, with the template's sections. */
  startNote: takes({ language }).gives<{ note: number }>(),
  /** Adds to the draft the events that it does not hold yet. `items` has those that it did hold too. */
  addToNote: takes({ keys: z.array(article).min(1), language }).gives<{
    note: number;
    added: number;
    items: number[];
  }>(),
  /** Adds the events starred since the last note, and then the top ones, until the draft has so many. */
  draftNote: takes({
    language,
    query: queryText.default(''),
    events: z.int().min(0).max(MOST_NOTE_EVENTS).default(FIRST_DRAFT_EVENTS),
  }).gives<{ note: number; added: number }>(),
  /** Adds the article's event to the draft too, if it is not there. */
  quoteInNote: takes({ article, text: passage, language }).gives<{ note: number }>(),
  /** A section, or an item that is wholly the analyst's own. It goes last, unless `before` is given. */
  addNoteItem: takes({
    note,
    kind: z.enum(['section', 'event']),
    headline: itemFields.shape.headline.default(''),
    before: item.optional(),
  }).gives<{ item: number }>(),

  editNote: takes({ note, ...noteFields.partial().shape, continued }).gives<void>(),
  editNoteItem: takes({ item, ...itemFields.partial().shape, continued }).gives<void>(),
  /** Puts some items, in this order, before another or last. */
  moveNoteItems: takes({ items: z.array(item).min(1), before: item.optional() }).gives<void>(),
  removeNoteItem: takes({ item }).gives<void>(),
  deleteNote: takes({ note }).gives<void>(),

  /** In the format that the extension names. With `send`, a note that has been written is marked as sent. */
  exportNote: takes({ note, file: path, send: z.boolean().default(false) }).gives<{ file: string; events: number }>(),
  markNoteSent: takes({ note }).gives<void>(),
  /** Makes it the draft again. */
  reopenNote: takes({ note }).gives<void>(),

  /** The one in use, or the one that a sent note went out with. */
  noteTemplate: takes({ note: note.optional() }).gives<NoteTemplate>(),
  saveNoteTemplate: takes(templateSchema.shape).gives<void>(),
  readLogo: takes({ file: path }).gives<Logo>(),

  /** Newest first. */
  highlights: takes({ article: article.optional(), ...search }).gives<Highlight[]>(),
  addHighlight: takes({ article, text: passage }).gives<void>(),
  removeHighlight: takes({ highlight: z.int() }).gives<void>(),
};
