import type { Command } from 'commander';
import { toRecord } from '../../shared/articles';
import { chunks } from '../../shared/chunks';
import { addQueryWord, wholeNumber } from './options';
import type { Run } from './session';
import { articleLine, counted } from './text';

const PAGE = 500;

export function addSearchCommands(program: Command, run: Run): void {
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
        const { articles: waiting } = await api.backlog({});
        if (waiting > 0) console.error(`Tags are still being worked out for ${counted(waiting, 'article')}.`);
      }),
    );
}
