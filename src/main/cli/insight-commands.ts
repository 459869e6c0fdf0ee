import type { Command } from 'commander';
import { MOST_TREND_HOURS } from '../../shared/events';
import { addQueryWord, wholeNumber } from './options';
import type { Run } from './session';
import { counted } from './text';

export function addInsightCommands(program: Command, run: Run): void {
  program
    .command('trends')
    .description('list the tags, companies and terms that are rising')
    .argument('[query...]', 'among the articles that match; all if absent', addQueryWord)
    .option('--hours <n>', `the period, up to the newest article; at most ${MOST_TREND_HOURS}`, wholeNumber, 24)
    .option('--limit <n>', 'at most this many', wholeNumber)
    .allowUnknownOption()
    .action((query: string | string[], options: { hours: number; limit?: number }, command: Command) =>
      run(command, async ({ api, print }) => {
        const { compared, rising } = await api.trends({ query: String(query), ...options });
        for (const trend of rising) {
          const { kind, name, events, usual, headline } = trend;
          const level = `${counted(events, 'event')}, usually ${usual}`;
          print(trend, () => `${kind.padEnd(7)}  ${level.padEnd(26)}  ${name}  (${headline})`);
        }
        if (compared === 0) console.error('There is no earlier day’s news to compare with yet.');
        else if (rising.length === 0) console.error('Nothing is clearly above its usual level.');
      }),
    );

  program
    .command('timeline')
    .description('list each day’s number of matching articles, and its main events')
    .argument('[query...]', 'all articles if absent', addQueryWord)
    .option('--days <n>', 'up to the day of the newest article', wholeNumber, 14)
    .allowUnknownOption()
    .action((query: string | string[], { days }: { days: number }, command: Command) =>
      run(command, async ({ api, print }) => {
        for (const { day, articles, events } of await api.timeline({ query: String(query), days, eventsADay: 3 })) {
          const main = events.map(({ event, headline, sources, flashes }) => ({ event, headline, sources, flashes }));
          print({ day, articles, events: main }, () =>
            [`${day}  ${counted(articles, 'article')}`, ...main.map(({ headline }) => headline)].join('\n  '),
          );
        }
      }),
    );
}
