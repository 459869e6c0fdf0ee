import { Option, type Command } from 'commander';
import { SPLITS, type Split } from '../../shared/articles';
import { DATE_ORDERS, ROLES, type ImportResult, type Preview, type TableOptions } from '../../shared/importing';
import { formatMessage } from '../../shared/messages';
import { addColumn } from './options';
import type { Run } from './session';
import type { Session } from './session';
import { counted, printable } from './text';
import { pipedText } from '../service/sources/piped-text';
import { expandWildcards } from './wildcards';

interface ImportOptions extends Omit<TableOptions, 'columns' | 'timeZone'> {
  split?: Split;
  timezone?: string;
  column?: TableOptions['columns'];
  preview?: boolean;
}

const MOST_COLUMNS_LISTED = 30;

function firstOf(names: string[]): string {
  const more = names.length - MOST_COLUMNS_LISTED;
  return names.slice(0, MOST_COLUMNS_LISTED).join(', ') + (more > 0 ? `, and ${counted(more, 'other')}` : '');
}

function printImport({ print }: Session, { notes, ...result }: ImportResult): void {
  const skipped = result.skipped.map(({ where, reason }) => ({ where, reason: formatMessage(reason) }));
  for (const note of notes) console.error(printable(formatMessage(note)));
  print({ ...result, skipped }, () =>
    [
      ...skipped.map(({ where, reason }) => `Skipped ${where}: ${reason}`),
      `${result.added} added, ${result.updated} updated, ${result.unchanged} unchanged, ${skipped.length} skipped.`,
      ...(result.unusedColumns.length > 0 ? [`Columns not used: ${firstOf(result.unusedColumns)}.`] : []),
      ...(result.tagged > 0 ? [`Suggested tags for ${counted(result.tagged, 'article')}.`] : []),
    ].join('\n'),
  );
}

function columnLines(columns: Preview['columns']): string[] {
  const lineOf = ({ name, role }: Pick<Preview['columns'][number], 'name' | 'role'>) => `  ${role.padEnd(11)}${name}`;
  const unused = columns.filter(({ role }) => role === 'ignore').map(({ name }) => name);
  if (unused.length <= MOST_COLUMNS_LISTED) return columns.map(lineOf);
  return [...columns.filter(({ role }) => role !== 'ignore'), { name: firstOf(unused), role: 'ignore' as const }].map(
    lineOf,
  );
}

const previewText = (
  file: string,
  { rows, encoding, tagSeparator, timeZone, dateOrder, columns, articles, obstacle, recalled }: Preview,
) =>
  [
    `${file}: ${counted(rows, 'row')}`,
    `Encoding ${encoding ?? '–'}, tag separator ${JSON.stringify(tagSeparator)}, time zone ${timeZone}, date order ${dateOrder ?? '–'}`,
    ...(recalled ? ['It is read as the last table with these columns was.'] : []),
    ...columnLines(columns),
    ...articles.map(({ title, body, published, confirmed }) =>
      [
        published && new Date(published).toISOString(),
        (title || body).replaceAll(/\s+/g, ' '),
        ...confirmed.map((name) => `[${name}]`),
      ]
        .filter(Boolean)
        .join('  '),
    ),
    ...(obstacle ? [formatMessage(obstacle)] : []),
  ].join('\n');

export function addImportCommands(program: Command, run: Run): void {
  program
    .command('import')
    .description('add articles from files or folders')
    .argument('<file...>', 'or - for one article of text from standard input')
    .addOption(new Option('--split <split>', 'put all the articles in this split').choices(SPLITS))
    .option('--timezone <zone>', 'the zone of times that have none (default: the library’s)')
    .addOption(new Option('--date-order <order>', 'how to read dates such as 01/02/2026').choices(DATE_ORDERS))
    .option('--encoding <name>', 'such as utf-8, gbk or big5 (default: guessed)')
    .option('--column <header=role>', `what a column holds: ${ROLES.join(', ')}; may repeat`, addColumn)
    .option('--tag-separator <characters>', 'each of these parts the tags in a cell')
    .option('--preview', 'show how tables would be read, and import nothing')
    .action((given: string[], { timezone, column, preview, split, ...rest }: ImportOptions, command: Command) =>
      run(command, async (session) => {
        const { api, print } = session;
        const files = given.flatMap(expandWildcards);
        const reading = { timeZone: timezone, columns: column, ...rest };
        if (files.join() === '-' && preview) return print({ file: '-' }, () => 'Standard input is not a table.');
        if (files.join() === '-')
          return printImport(
            session,
            await api.importText({ text: await pipedText(rest.encoding), source: 'Pasted text', split }),
          );
        if (!preview) return printImport(session, await api.importFiles({ files, split, ...reading }));
        for (const file of files) {
          const found = await api.previewFile({ file, ...reading });
          print({ file, ...found }, () => (found ? previewText(file, found) : `${file} is not a table.`));
        }
      }),
    );

  const watch = program.command('watch').description('folders whose new and changed files are imported');
  const scan = async (session: Session) =>
    printImport(
      session,
      (await session.api.scanFolders({})) ?? {
        added: 0,
        updated: 0,
        unchanged: 0,
        tagged: 0,
        skipped: [],
        unusedColumns: [],
        notes: [],
      },
    );
  watch
    .command('add')
    .description('watch a folder, and import what is in it')
    .argument('<folder>')
    .action((file: string, _options, command: Command) =>
      run(command, (session) => session.api.watchFolder({ file }).then(() => scan(session))),
    );
  watch
    .command('remove')
    .description('stop watching a folder; its articles stay')
    .argument('<folder>')
    .action((folder: string, _options, command: Command) => run(command, ({ api }) => api.unwatchFolder({ folder })));
  watch
    .command('scan')
    .description('import what is new in them, as the app does by itself')
    .action((_options, command: Command) => run(command, scan));
  watch
    .command('list')
    .description('list the watched folders')
    .action((_options, command: Command) =>
      run(command, async ({ api, print }) => {
        for (const { path, files, error, faults } of await api.watchedFolders({})) {
          const errors = [...(error ? [error] : []), ...faults.map((fault) => fault.error)].map((message) =>
            formatMessage(message),
          );
          print({ path, files, errors }, () => [`${path}  ${counted(files, 'file')}`, ...errors].join('\n  '));
        }
      }),
    );
}
