import type { Command } from 'commander';
import { SIZES } from '../archive';
import { benchEvents } from '../events';
import { benchImport } from '../import';
import { benchMentions } from '../mentions';
import { benchPriority } from '../priority';
import { benchRealForms } from '../real-forms';
import { benchReprints } from '../reprints';
import { DATA, KEEP } from './help';

/** Benchmarks of imports, events, priority and companies. */
export function addLibraryCommands(program: Command): void {
  program
    .command('import')
    .description('import 500,000 articles beside 50,000, and time each stage')
    .requiredOption('--data <dir>', DATA)
    .option('--released <dir>', 'a built checkout of the released version, to time side by side')
    .option('--articles <numbers...>', 'the sizes', SIZES.map(String))
    .option('--keep <dir>', KEEP)
    .action(benchImport);

  program
    .command('real-forms')
    .description('import files through the command line, and check their articles and the peak memory')
    .requiredOption('--folder <dir>', 'the files, with an expected.json that says what each must give')
    .option('--only <parts...>', 'only the files whose names hold one of these')
    .action(benchRealForms);

  program
    .command('reprints')
    .description('import many articles that share their openings, and time Today and a timeline')
    .requiredOption('--data <dir>', DATA)
    .option('--articles <numbers...>', 'the sizes', ['50000', '500000'])
    .action(benchReprints);

  program
    .command('events')
    .description('measure events against days whose items are labelled by event')
    .requiredOption('--data <dir>', DATA)
    .option('--corpus <names...>', 'folders with one DATE.jsonl.gz a day', ['wires', 'uci_news'])
    .action(benchEvents);

  program
    .command('priority')
    .description('star the important flashes of some days, and rank another day')
    .requiredOption('--data <dir>', DATA)
    .action(benchPriority);

  program
    .command('mentions')
    .description('find companies in the wires, and time a watchlist of 5,000')
    .requiredOption('--data <dir>', DATA)
    .option('--keep <dir>', 'keeps the list, and a sample of mentions to label, in this folder')
    .action(benchMentions);
}
