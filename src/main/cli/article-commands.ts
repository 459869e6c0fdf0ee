import { Option, type Command } from 'commander';
import { DATE_ORDERS, SPLITS, toRecord, type DateOrder, type Split } from '../../shared/articles';
import { chunks } from '../../shared/chunks';
import { formatMessage } from '../../shared/messages';
import { addQueryWord, wholeNumber } from './options';
import type { Run } from './program';
import { articleLine, counted, printable } from './text';

const PAGE = 500;

export function addArticleCommands(program: Command, run: Run): void {
  program
    .command('import')
    .description('add articles from CSV or JSON Lines files, gzipped or not')
    .argument('<file...>')
    .addOption(new Option('--split <split>', 'put all the articles in this split').choices(SPLITS))
    .option('--timezone <zone>', 'the zone of times that have none (default: the library’s)')
    .addOption(new Option('--date-order <order>', 'how to read dates such as 01/02/2026').choices(DATE_ORDERS))
    .action(
      (
        files: string[],
        { timezone, ...options }: { split?: Split; timezone?: string; dateOrder?: DateOrder },
        command: Command,
      ) =>
        run(command, async ({ api, print }) => {
          const { notes, ...result } = await api.importFiles({ files, timeZone: timezone, ...options });
          const skipped = result.skipped.map(({ where, reason }) => ({ where, reason: formatMessage(reason) }));
          for (const note of notes) console.error(printable(formatMessage(note)));
          print({ ...result, skipped }, () =>
            [
              ...skipped.map(({ where, reason }) => `Skipped ${where}: ${reason}`),
              `${result.added} added, ${result.updated} updated, ${result.unchanged} unchanged, ${skipped.length} skipped.`,
              ...(result.unusedColumns.length > 0 ? [`Columns not used: ${result.unusedColumns.join(', ')}.`] : []),
              ...(result.tagged > 0 ? [`Suggested tags for ${counted(result.tagged, 'article')}.`] : []),
            ].join('\n'),
          );
        }),
    );

  program
    .command('search')
    .description('list the articles that match, newest first')
    .argument('[query...]', 'all articles if absent', addQueryWord)
    .option('--limit <n>', 'at most this many', wholeNumber)
    .allowUnknownOption()
    .action((query: string | string[], { limit }: { limit?: number }, command: Command) =>
      run(command, async ({ api, print }) => {
        for (const keys of chunks(await api.search({ query: String(query), limit }), PAGE)) {
          for (const article of await api.articles({ keys })) print(toRecord(article), () => articleLine(article));
        }
      }),
    );

  program
    .command('export')
    .description('write the articles that match to a file')
    .argument('[query...]', 'all articles if absent', addQueryWord)
    .requiredOption('--out <file>', 'ends in .csv or .jsonl, and perhaps .gz')
    .allowUnknownOption()
    .action((query: string | string[], { out }: { out: string }, command: Command) =>
      run(command, async ({ api, print }) => {
        const result = await api.exportArticles({ query: String(query), file: out });
        print(result, () => `Wrote ${counted(result.articles, 'article')} to ${result.file}.`);
      }),
    );
}
