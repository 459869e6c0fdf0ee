import { Option, type Command } from 'commander';
import type { Api } from '../../shared/contract';
import { Problem } from '../../shared/problem';
import { GROUPINGS, PERIODS } from '../../shared/reports';
import { addNoteCommands } from './note-commands';
import { addQueryWord } from './options';
import type { Run, Session } from './session';
import { counted } from './text';

const OUT = 'a briefing (.pdf, .docx, .html, .md) or data (.xlsx, .csv, .jsonl, .csv.gz, .jsonl.gz)';

const AGAIN = 'write the stories of its last run again, in any format';

type Request = Omit<Parameters<Api['exportArticles']>[0], 'file'> & { replace?: boolean };

/** A report that is written again keeps the set-up that it had, but for what the request gives. */
async function write({ api, print }: Session, file: string, { replace, ...request }: Request): Promise<void> {
  const { query, saved, save, again } = request;
  const taken = save && !replace && (await api.savedReports({})).find(({ name }) => name === save.trim());
  if (taken && taken.setup.query !== query) throw new Problem('reportNameTaken', { name: taken.name });
  const [last] = again ? await api.lastReports({ of: { query, saved } }) : [];
  const result = await api.exportArticles({ ...last?.setup, ...request, file });
  print(result, () => `Wrote ${counted(result.articles, 'article')} to ${result.file}.`);
}

export function addReportCommands(program: Command, run: Run): void {
  addNoteCommands(program, run);
  program
    .command('export')
    .description('write the articles that match to a file')
    .argument('[query...]', 'all articles if absent', addQueryWord)
    .requiredOption('--out <file>', OUT)
    .option('--title <title>', 'of a briefing')
    .addOption(new Option('--period <period>', 'default: all').choices(PERIODS))
    .addOption(new Option('--group-by <what>', 'default: tag').choices(GROUPINGS))
    .addOption(new Option('--language <language>', 'of a briefing’s own words (default: en)').choices(['en', 'zh']))
    .option('--no-suggestions', 'only confirmed tags')
    .option('--no-marks', 'group by suggested tags too, but do not print them')
    .option('--no-chart', 'leave the chart out')
    .option('--no-notes', 'leave your notes out')
    .option('--no-excerpts', 'headlines only, with no text, in data files too')
    .option('--save <name>', 'keep this set-up, for "tagwire reports run"')
    .option('--replace', 'let --save replace a set-up that has another query')
    .addOption(new Option('--again', AGAIN).conflicts('save'))
    .allowUnknownOption()
    .action((query: string | string[], { out, ...options }: Request & { out: string }, command: Command) => {
      const given = Object.entries(options).filter(([name]) => command.getOptionValueSource(name) !== 'default');
      return run(command, (session) => write(session, out, { ...Object.fromEntries(given), query: String(query) }));
    });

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
    .option('--again', AGAIN)
    .action((name: string, { out, again }: { out: string; again?: boolean }, command: Command) =>
      run(command, async (session) => {
        const report = (await session.api.savedReports({})).find((saved) => saved.name === name);
        if (!report) throw new Problem('unknownReport', { name });
        await write(session, out, again ? { saved: name, again } : { ...report.setup, saved: name });
      }),
    );
}
