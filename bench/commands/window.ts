import type { Command } from 'commander';
import { benchDesk } from '../desk';
import { benchGraph } from '../graph';
import { benchLaunch } from '../launch';
import { DATA, KEEP } from './help';

/** Benchmarks of the real window. */
export function addWindowCommands(program: Command): void {
  program
    .command('desk')
    .description('search and tag in the real window on 500,000 articles beside 50,000, idle and under load')
    .requiredOption('--data <dir>', DATA)
    .option('--keep <dir>', KEEP)
    .action(benchDesk);

  program
    .command('launch')
    .description('open the packaged app on a library beside an empty one, and weigh it when idle')
    .requiredOption('--library <dir>', 'the library')
    .option('--app <file>', 'the app’s executable', 'dist/Tagwire/tagwire-desktop')
    .action(benchLaunch);

  program
    .command('graph')
    .description('open the label graph in the real window at 3,000 tags beside 300')
    .action(benchGraph);
}
