import { Option, type Command } from 'commander';
import { toRecord } from '../../shared/articles';
import { chunks } from '../../shared/chunks';
import { byMeaning } from '../../shared/query/compose';
import { addQueryWord, wholeNumber } from './options';
import type { Run, Session } from './session';
import { articleLine, counted, printable } from './text';

const PAGE = 500;
const ORDERS = ['newest', 'priority', 'relevance'] as const;

interface Options {
  limit?: number;
  stories?: boolean;
  events?: boolean;
  related?: boolean;
  sort: (typeof ORDERS)[number];
}

function findKeys({ api }: Session, query: string, { limit, stories, events, sort }: Options): Promise<number[]> {
  if (sort === 'priority')
    return api.byPriority({ query, limit, unit: events ? 'event' : stories ? 'story' : 'article' });
  return api[events ? 'events' : stories ? 'stories' : 'search']({ query, limit, sort });
}

async function printMatches(session: Session, typed: string, options: Options): Promise<void> {
  const { api, print } = session;
  const query = options.related ? byMeaning(typed) : typed;
  const found = await findKeys(session, query, options);
  for (const keys of chunks(found, PAGE)) {
    const rows = new Map((options.events ? await api.eventRows({ keys }) : []).map((row) => [row.key, row]));
    for (const article of await api.articles({ keys })) {
      const { event, updated, copies, companies } = article;
      const { headline, flashes = 1, sources = [], starred } = rows.get(article.key) ?? {};
      print(
        {
          ...toRecord(article),
          event,
          updated,
          copies,
          companies,
          ...(options.events && { headline, flashes, sources, starred }),
        },
        () => articleLine(article) + (flashes > 1 ? ` (${flashes} flashes: ${sources.join(', ')})` : ''),
      );
    }
  }
  if (found.length === 0)
    for (const term of (await api.explainQuery({ query })).unknown)
      console.error(printable(`Nothing is known as ${term}.`));
  const { articles: waiting } = await api.backlog({});
  if (waiting > 0) console.error(`Tags are still being worked out for ${counted(waiting, 'article')}.`);
}

export function addSearchCommands(program: Command, run: Run): void {
  program
    .command('search')
    .description('list the articles that match')
    .argument('[query...]', 'all articles if absent', addQueryWord)
    .option('--limit <n>', 'at most this many', wholeNumber)
    .option('--stories', 'only one article of each story')
    .option('--events', 'one line for each event, by its best headline')
    .addOption(new Option('--sort <order>', 'which come first').choices(ORDERS).default('newest'))
    .option('--related', 'search by meaning, in both languages, with the nearest first')
    .allowUnknownOption()
    .action((query: string | string[], options: Options, command: Command) =>
      run(command, (session) => printMatches(session, String(query), options)),
    );
}
