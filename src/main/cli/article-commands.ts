import { Option, type Command } from 'commander';
import { toRecord } from '../../shared/articles';
import { chunks } from '../../shared/chunks';
import { Problem } from '../../shared/problem';
import { PERIODS, type ReportSetup } from '../../shared/reports';
import { addQueryWord, wholeNumber } from './options';
import type { Run } from './session';
import type { Session } from './session';
import { articleLine, counted } from './text';

const PAGE = 500;
const OUT = 'a briefing (.pdf, .docx, .html, .md) or data (.xlsx, .csv, .jsonl, .csv.gz, .jsonl.gz)';

async function write(
  { api, print }: Session,
  file: string,
  setup: Partial<ReportSetup>,
  saved?: string,
): Promise<void> {
  const result = await api.exportArticles({ file, saved, ...setup });
  print(result, () => `Wrote ${counted(result.articles, 'article')} to ${result.file}.`);
}

export function addArticleCommands(program: Command, run: Run): void {
  program
    .command('search')
    .description('list the articles that match, newest first')
    .argument('[query...]', 'all articles if absent', addQueryWord)
    .option('--limit <n>', 'at most this many', wholeNumber)
    .option('--stories', 'only one article of each story')
    .allowUnknownOption()
    .action((query: string | string[], { limit, stories }: { limit?: number; stories?: boolean }, command: Command) =>
      run(command, async ({ api, print }) => {
        for (const keys of chunks(await api[stories ? 'stories' : 'search']({ query: String(query), limit }), PAGE)) {
          for (const article of await api.articles({ keys })) {
            const { updated, copies, companies } = article;
            print({ ...toRecord(article), updated, copies, companies }, () => articleLine(article));
          }
        }
      }),
    );

  program
    .command('export')
    .description('write the articles that match to a file')
    .argument('[query...]', 'all articles if absent', addQueryWord)
    .requiredOption('--out <file>', OUT)
    .option('--title <title>', 'of a briefing')
    .addOption(new Option('--period <period>', 'default: all').choices(PERIODS))
    .addOption(new Option('--group-by <what>', 'default: tag').choices(['tag', 'company']))
    .addOption(new Option('--language <language>', 'of a briefing’s own words (default: en)').choices(['en', 'zh']))
    .option('--no-suggestions', 'only confirmed tags')
    .option('--no-notes', 'leave your notes out')
    .option('--no-excerpts', 'headlines only')
    .option('--save <name>', 'keep this set-up, for "tagwire reports run"')
    .allowUnknownOption()
    .action(
      (
        query: string | string[],
        { out, save, ...options }: Partial<ReportSetup> & { out: string; save?: string },
        command: Command,
      ) =>
        run(command, async (session) => {
          const setup = { ...options, query: String(query) };
          if (save) await session.api.saveReport({ name: save, ...setup });
          await write(session, out, setup, save);
        }),
    );

  const reports = program.command('reports').description('saved reports');
  reports
    .command('list')
    .description('list the saved reports')
    .action((_options, command: Command) =>
      run(command, async ({ api, print }) => {
        for (const report of await api.savedReports({})) print(report, () => `${report.name}  ${report.setup.query}`);
      }),
    );
  reports
    .command('run')
    .description('write a saved report')
    .argument('<name>')
    .requiredOption('--out <file>', OUT)
    .action((name: string, { out }: { out: string }, command: Command) =>
      run(command, async (session) => {
        const report = (await session.api.savedReports({})).find((saved) => saved.name === name);
        if (!report) throw new Problem('unknownReport', { name });
        await write(session, out, report.setup, name);
      }),
    );
}
