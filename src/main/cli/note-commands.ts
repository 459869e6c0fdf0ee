import { Option, type Command } from 'commander';
import type { Api } from '../../shared/contract';
import { blockOf } from '../../shared/note-order';
import { composeNote } from '../../shared/note-page/compose';
import { plainText } from '../../shared/note-page/plain-text';
import { FIRST_DRAFT_EVENTS, NOTE_FORMATS, type ItemFields, type Note, type NoteFields } from '../../shared/notes';
import { Problem } from '../../shared/problem';
import { addNoteArchiveCommands } from './note-archive-commands';
import { addQueryWord, wholeNumber } from './options';
import type { Run, Session } from './session';
import { counted } from './text';

const language = () => new Option('--language <language>', 'of its labels and dates').choices(['en', 'zh']);

async function requireNote(api: Api, id?: number): Promise<Note> {
  const note = await api.note({ note: id });
  if (!note) throw new Problem(id === undefined ? 'noNote' : 'unknownNote');
  return note;
}

/** An event by its number on the page, or a section by its name. */
function itemOf({ items }: Note, name: string): number {
  const numbered = /^\d+$/.test(name) && items.filter(({ kind }) => kind === 'event')[Number(name) - 1];
  const item = numbered || items.find(({ kind, headline }) => kind === 'section' && headline === name);
  if (!item) throw new Problem('unknownNoteItem');
  return item.id;
}

async function show({ api, print }: Session, id?: number): Promise<void> {
  const note = await requireNote(api, id);
  const template = await api.noteTemplate({ note: note.id });
  print(note, () => plainText(composeNote(note, template)));
}

function addFillingCommands(note: Command, run: Run): void {
  const printAdded = ({ print }: Session, { note: id, added }: Record<'note' | 'added', number>) =>
    print({ note: id, added }, () => `Added ${counted(added, 'event')} to the draft.`);
  note
    .command('draft')
    .description('add the starred and top events since the last note')
    .argument('[query...]', 'only events that match', addQueryWord)
    .option('--events <n>', 'top events fill the draft up to this many', wholeNumber, FIRST_DRAFT_EVENTS)
    .addOption(language())
    .allowUnknownOption()
    .action((query: string | string[], options: { events: number } & Partial<NoteFields>, command: Command) =>
      run(command, async (session) => {
        const result = await session.api.draftNote({ query: String(query), ...options });
        await session.api.editNote({ note: result.note, language: options.language });
        printAdded(session, result);
      }),
    );
  note
    .command('add')
    .description('add the events that match to the draft')
    .argument('<query...>', 'as in "tagwire search"', addQueryWord)
    .option('--view <text>', 'your view, under each of them')
    .allowUnknownOption()
    .action((query: string, { view }: { view?: string }, command: Command) =>
      run(command, async (session) => {
        const keys = await session.api.search({ query });
        if (keys.length === 0) throw new Problem('nothingToNote');
        const result = await session.api.addToNote({ keys });
        for (const item of view === undefined ? [] : result.items) await session.api.editNoteItem({ item, view });
        printAdded(session, result);
      }),
    );
}

function addEditingCommands(note: Command, run: Run): void {
  /** Changes the draft, and prints it. */
  const editing = (command: Command, work: (api: Api, draft: Note) => Promise<unknown>) =>
    run(command, async (session) => {
      await work(session.api, await requireNote(session.api));
      await show(session);
    });
  const before = () => new Option('--before <item>', 'an event’s number or a section’s name (default: last)');
  const placeIn = (draft: Note, options: { before?: string }) =>
    options.before === undefined ? undefined : itemOf(draft, options.before);

  note
    .command('set')
    .description('set the draft’s title, summary or language')
    .option('--title <title>')
    .option('--summary <text>')
    .addOption(language())
    .action((fields: Partial<NoteFields>, command: Command) =>
      editing(command, (api, draft) => api.editNote({ note: draft.id, ...fields })),
    );
  note
    .command('edit')
    .description('change an event, or rename a section with --headline')
    .argument('<item>', 'an event’s number or a section’s name')
    .option('--headline <text>')
    .option('--facts <text>')
    .option('--view <text>')
    .action((name: string, fields: Partial<ItemFields>, command: Command) =>
      editing(command, (api, draft) => api.editNoteItem({ item: itemOf(draft, name), ...fields })),
    );
  note
    .command('section')
    .description('start a section')
    .argument('<name>')
    .addOption(before())
    .action((headline: string, options: { before?: string }, command: Command) =>
      editing(command, (api, draft) =>
        api.addNoteItem({ note: draft.id, kind: 'section', headline, before: placeIn(draft, options) }),
      ),
    );
  note
    .command('move')
    .description('move an event, or a section with its events')
    .argument('<item>')
    .addOption(before())
    .action((name: string, options: { before?: string }, command: Command) =>
      editing(command, (api, draft) =>
        api.moveNoteItems({ items: blockOf(draft.items, itemOf(draft, name)), before: placeIn(draft, options) }),
      ),
    );
  note
    .command('remove')
    .description('remove an event, or a section’s heading')
    .argument('<item>')
    .action((name: string, _options, command: Command) =>
      editing(command, (api, draft) => api.removeNoteItem({ item: itemOf(draft, name) })),
    );
}

export function addNoteCommands(program: Command, run: Run): void {
  const note = program.command('note').description('the morning note');
  const ID = 'from "tagwire note list" (default: the draft, or else the last note sent)';
  addFillingCommands(note, run);
  note
    .command('show')
    .description('print a note as plain text')
    .argument('[id]', ID, wholeNumber)
    .action((id: number | undefined, _options, command: Command) => run(command, (session) => show(session, id)));
  addEditingCommands(note, run);
  note
    .command('export')
    .description('write a note to a file, and mark it as sent')
    .argument('[id]', ID, wholeNumber)
    .requiredOption('--out <file>', `.${NOTE_FORMATS.join(', .')}`)
    .option('--keep-draft', 'do not mark it as sent')
    .action((id: number | undefined, { out, keepDraft }: { out: string; keepDraft?: boolean }, command: Command) =>
      run(command, async ({ api, print }) => {
        const { id: found, sentAt } = await requireNote(api, id);
        const result = await api.exportNote({ note: found, file: out, send: !keepDraft });
        const marked = keepDraft || sentAt ? '' : ', and marked the note as sent';
        print({ note: found, ...result }, () => `Wrote ${counted(result.events, 'event')} to ${result.file}${marked}.`);
      }),
    );
  addNoteArchiveCommands(note, run);
}
