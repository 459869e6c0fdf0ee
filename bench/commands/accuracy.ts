import { type Command, Option } from 'commander';
import { benchEstimate } from '../estimate';
import { benchNewTags } from '../new-tags';
import { benchQueue } from '../queue';
import { benchQuality } from '../quality';
import { WEEKS, benchSmallLibraries } from '../small-libraries';
import { DATA } from './help';

/** Benchmarks of how well the models tag. */
export function addAccuracyCommands(program: Command): void {
  program
    .command('quality')
    .description('import, train and evaluate through the command line')
    .requiredOption('--data <dir>', DATA)
    .option('--corpus <names...>', 'the corpora', ['reuters21578', 'cls_telegraph'])
    .option('--model <kinds...>', 'the kinds of model, or quick for auto on that budget', [
      'linear',
      'quick',
      'fmlg',
      'auto',
    ])
    .option('--seed <numbers...>', 'the seeds, whose figures are averaged', ['1', '2', '3'])
    .option('--missing <share>', 'removes this share of the training tags at random', Number, 0)
    .action(benchQuality);

  program
    .command('small-libraries')
    .description('tag with only names, a few examples or a few reviews')
    .requiredOption('--data <dir>', `${DATA}, and small-libraries.json`)
    .addOption(
      new Option('--week <names...>', 'what the analyst has').choices(Object.keys(WEEKS)).default(Object.keys(WEEKS)),
    )
    .option('--budget <budget>', 'of auto', 'quick')
    .option('--seed <numbers...>', 'the seeds, whose figures are averaged', ['1', '2', '3'])
    .option('--rankers <dir>', 'keeps the rankers that each lack a corpus, which take some minutes to make')
    .option('--validate', 'measure on unused training articles, which is for tuning')
    .action(benchSmallLibraries);

  program
    .command('estimate')
    .description('hold what Quality says of small libraries against what new articles give')
    .requiredOption('--data <dir>', `${DATA}, and small-libraries.json`)
    .option('--corpus <names...>', 'the corpora', [
      'reuters21578',
      'cls_telegraph',
      'twitter_fin_topic',
      'fewfc',
      'finnl',
    ])
    .option('--libraries <n>', 'random libraries of each corpus', Number, 6)
    .option('--queued <n>', 'libraries of each corpus that are reviewed from the queue', Number, 1)
    .action(benchEstimate);

  program
    .command('queue')
    .description('simulate reviewing in the queue’s order beside random order')
    .requiredOption('--data <dir>', DATA)
    .option('--corpus <name>', 'the corpus', 'reuters21578')
    .option('--seeds <n>', 'how many', Number, 8)
    .option('--validate', 'measure on the newest fifth of the training split, which is for tuning the queue')
    .action(benchQueue);

  program
    .command('new-tags')
    .description('find candidates for new tags by their names, and learn each from five examples')
    .requiredOption('--data <dir>', DATA)
    .option('--corpus <names...>', 'the corpora', ['reuters21578', 'cls_telegraph'])
    .option('--validate', 'measure on unused training articles, which is for tuning')
    .action(benchNewTags);
}
