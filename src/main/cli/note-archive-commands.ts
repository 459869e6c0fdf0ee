// The commands for what outlasts one note: past notes, the template and highlights.
import type { Command } from 'commander';
import { citation } from '../../shared/citation';
import type { NoteTemplate } from '../../shared/notes';
import { addQueryWord, addValue, wholeNumber } from './options';
import type { Run } from './session';
import { counted } from './text';

interface TemplateOptions extends Partial<Pick<NoteTemplate, 'firm' | 'author' | 'title' | 'disclaimer'>> {
  logo?: string | false;
  section?: string[];
  sections: boolean;
}

function sectionOf(pair: string) {
  const [name = '', ...query] = pair.split('=');
  return { name, query: query.join('=') };
}

const templateText = ({ firm, author, title, logo, sections, disclaimer }: NoteTemplate) =>
  [
    `Firm: ${firm}`,
    `Author: ${author}`,
    `Title: ${title}`,
    `Logo: ${logo ? `${logo.width} × ${logo.height} ${logo.type}` : ''}`,
    ...sections.map(({ name, query }) => `Section: ${name}${query && `=${query}`}`),
    `Disclaimer: ${disclaimer}`,
  ].join('\n');

export function addNoteArchiveCommands(note: Command, run: Run): void {
  note
    .command('list')
    .description('list drafts and past notes')
    .argument('[words...]', 'only those that hold them all', addQueryWord)
    .action((query: string | string[], _options, command: Command) =>
      run(command, async ({ api, print }) => {
        for (const found of await api.notes({ query: String(query) })) {
          const { id, sentAt, events, title, line } = found;
          print(found, () => [id, sentAt?.slice(0, 10) ?? 'draft', counted(events, 'event'), title, line].join('  '));
        }
      }),
    );
  note
    .command('new')
    .description('start a blank draft')
    .action((_options, command: Command) =>
      run(command, async ({ api, print }) => {
        const started = await api.startNote({});
        print(started, () => `Started note ${started.note}.`);
      }),
    );
  for (const [name, description, call, done] of [
    ['reopen', 'make a note the draft again', 'reopenNote', 'Reopened'],
    ['delete', 'delete a note', 'deleteNote', 'Deleted'],
  ] as const)
    note
      .command(name)
      .description(description)
      .argument('<id>', 'from "tagwire note list"', wholeNumber)
      .action((id: number, _options, command: Command) =>
        run(command, async ({ api, print }) => {
          await api[call]({ note: id });
          print({ note: id }, () => `${done} note ${id}.`);
        }),
      );
  note
    .command('template')
    .description('show or change the template')
    .option('--firm <name>')
    .option('--author <name>')
    .option('--title <title>', 'of each new note')
    .option('--disclaimer <text>')
    .option('--logo <file>', 'a PNG or JPEG')
    .option('--no-logo', 'remove the logo')
    .option('--section <name[=query]>', 'once for each section; replaces them all', addValue)
    .option('--no-sections', 'remove the sections')
    .action(({ logo, section, sections, ...texts }: TemplateOptions, command: Command) =>
      run(command, async ({ api, print }) => {
        const changes = {
          ...texts,
          ...(logo !== undefined && { logo: logo === false ? null : await api.readLogo({ file: logo }) }),
          ...((section || !sections) && { sections: section?.map(sectionOf) ?? [] }),
        };
        const template = { ...(await api.noteTemplate({})), ...changes };
        if (Object.keys(changes).length > 0) await api.saveNoteTemplate(template);
        print({ ...template, logo: Boolean(template.logo) }, () => templateText(template));
      }),
    );
  note
    .command('highlights')
    .description('list the passages kept in the reader')
    .argument('[words...]', 'only those that hold them all', addQueryWord)
    .action((query: string | string[], _options, command: Command) =>
      run(command, async ({ api, print }) => {
        for (const found of await api.highlights({ query: String(query) }))
          print(found, () => `${citation(found.text, found, 'en')}\n`);
      }),
    );
}
