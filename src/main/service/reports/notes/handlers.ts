import { writeFile } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import type { noteCalls } from '../../../../shared/contract/notes';
import { sendable } from '../../../../shared/note-page/compose';
import { NOTE_FORMATS } from '../../../../shared/notes';
import { oneLine } from '../../../../shared/sentences';
import type { HandlersOf } from '../../../../shared/serve';
import { isImporting } from '../../../library/reports/notes/candidates';
import { addHighlight, listHighlights, removeHighlight } from '../../../library/reports/notes/highlights';
import { addItem, editItem, itemsOf, moveItems, noteOfItem, removeItem } from '../../../library/reports/notes/items';
import { noteMarks } from '../../../library/reports/notes/marks';
import {
  currentNote,
  deleteNote,
  editNote,
  getNote,
  markSent,
  reopenNote,
  requireUnsent,
  startNote,
} from '../../../library/reports/notes/notes';
import { getTemplate, saveTemplate } from '../../../library/reports/notes/template';
import { getArticles, newestArticle, requireText } from '../../../library/triage/articles';
import { writeWhole } from '../../../report/write-whole';
import { announcing } from '../../runtime/announcing';
import type { Context } from '../../runtime/context';
import { requireFormat } from '../formats';
import { toPdf } from '../pdf';
import { addEvents, followTemplate, unfiledEvents } from './drafting';
import { readLogo } from './logo';

/** A first draft waits for no more than these, while the whole library is being tagged again. */
const ARTICLES_A_DAY = 2000;
const BRING_NEWS = ['import', 'refresh'];
const LOOK_EVERY_MS = 100;

export function noteHandlers(context: Context): HandlersOf<typeof noteCalls> {
  const { library, history, queries, jobs, pipeline } = context;
  const changing = announcing(context);

  function step<T>(change: () => T): T {
    let result!: T;
    history.record({ kind: 'morningNote' }, () => (result = change()));
    return result;
  }

  /** Undo puts back the text from before the first edit, so those that continue it need no step of their own. */
  function edit(continued: boolean | undefined, change: () => void): void {
    if (continued) return library.writePromptly(change);
    step(change);
    context.changed();
  }

  const unsentNoteOf = (item: number) => requireUnsent(library, noteOfItem(library, item));

  return {
    note: ({ note = currentNote(library) }) => (note === undefined ? null : getNote(library, note)),
    notes: ({ query, limit }) => queries.ask.findNotes(query, limit),
    noteMarks: ({ keys }) => noteMarks(library, keys),
    eventStory: ({ article }) => queries.ask.eventStory(article),

    startNote: changing(({ language }) => ({ note: step(() => startNote(library, language ?? 'en')) })),
    addToNote: changing(async ({ keys, language }) => {
      const events = await queries.ask.prepareEvents(keys);
      return step(() => addEvents(library, events, language));
    }),
    draftNote: changing(async ({ query, events: wanted, language }) => {
      await jobs.queue({ kind: 'export', phase: 'preparing' }, async (control) => {
        // A draft of half the morning's news would be full before the rest had come.
        while (isImporting(library) || jobs.list().some(({ kind }) => BRING_NEWS.includes(kind))) {
          await setTimeout(LOOK_EVERY_MS);
          control.signal.throwIfAborted();
        }
        // Copies that are still being grouped would each take a place.
        await pipeline.finishBeforeReport(async () => newestArticle(library) - ARTICLES_A_DAY, control);
      });
      const events = await queries.ask.prepareDraft(query, wanted);
      const { note, added } = step(() => addEvents(library, events, language));
      return { note, added };
    }),
    quoteInNote: changing(async ({ article, text, language }) => {
      const events = await queries.ask.prepareEvents([article]);
      const quote = { text: oneLine(text), source: getArticles(library, [article])[0]?.source ?? '' };
      return step(() => {
        const { note, items } = addEvents(library, events, language);
        const { id, facts, quotes } = itemsOf(library, note).find((item) => item.id === items[0])!;
        // A sentence that is now quoted is not also told.
        editItem(library, id, {
          facts: facts === quote.text ? '' : facts,
          quotes: [...quotes.filter((other) => other.text !== quote.text), quote],
        });
        return { note };
      });
    }),
    addNoteItem: changing(({ note, before, ...item }) => ({
      item: step(() => addItem(library, requireUnsent(library, note), item, before)),
    })),

    editNote: ({ note, continued, ...fields }) =>
      edit(continued, () => editNote(library, requireUnsent(library, note), fields)),
    editNoteItem: ({ item, continued, ...fields }) =>
      edit(continued, () => {
        unsentNoteOf(item);
        editItem(library, item, fields);
      }),
    moveNoteItems: changing(({ items, before }) =>
      step(() => moveItems(library, unsentNoteOf(items[0]!), items, before)),
    ),
    removeNoteItem: changing(({ item }) =>
      step(() => {
        unsentNoteOf(item);
        removeItem(library, item);
      }),
    ),
    deleteNote: changing(({ note }) => step(() => deleteNote(library, note))),

    exportNote: changing(async ({ note, file, send }) => {
      const format = requireFormat(file, NOTE_FORMATS);
      const { contents, events } = await queries.ask.renderNote(note, format === 'pdf' ? 'html' : format);
      const bytes = format === 'pdf' ? await toPdf(context, contents) : contents;
      await writeWhole(file, (partial) => writeFile(partial, bytes, { flush: true }));
      if (send) step(() => markSent(library, note));
      return { file, events };
    }),
    markNoteSent: changing(({ note }) => {
      sendable(getNote(library, note));
      step(() => markSent(library, note));
    }),
    reopenNote: changing(({ note }) => step(() => reopenNote(library, note))),

    noteTemplate: ({ note }) => getTemplate(library, note),
    saveNoteTemplate: changing(async (template) => {
      const unfiled = unfiledEvents(library);
      const sections = await queries.ask.sectionsFor(
        template.sections,
        unfiled.map(({ article }) => article!),
      );
      step(() => {
        const filed = new Map(unfiled.map(({ id }, i) => [id, sections[i]]));
        followTemplate(library, [getTemplate(library), template], filed);
        saveTemplate(library, template);
      });
    }),
    readLogo: ({ file }) => readLogo(file),

    highlights: (wanted) => listHighlights(library, wanted),
    addHighlight: changing(({ article, text }) => {
      requireText(library, article);
      history.record({ kind: 'highlight', article }, () => addHighlight(library, article, oneLine(text)));
    }),
    removeHighlight: changing(({ highlight }) =>
      history.record({ kind: 'highlight' }, () => removeHighlight(library, highlight)),
    ),
  };
}
