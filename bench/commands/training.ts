import type { Command } from 'commander';
import { benchLearning } from '../learning';
import { benchScale } from '../scale';
import { benchTagger } from '../tagger';
import { DATA } from './help';

/** Benchmarks of how fast the default model learns and tags. */
export function addTrainingCommands(program: Command): void {
  program
    .command('tagger')
    .description('go from text to a tagged library on the quick budget, beside scikit-learn and Omikuji')
    .requiredOption('--data <dir>', DATA)
    .option('--corpus <names...>', 'the corpora', ['reuters21578', 'cls_telegraph'])
    .option('--python <path>', 'a Python that has both (default: an environment made in bench/peers/.venv)')
    .action(benchTagger);

  program
    .command('scale')
    .description('train and tag on the quick budget with many generated articles and tags')
    .requiredOption('--data <dir>', DATA)
    .option('--articles <n>', 'reviewed articles', Number, 200_000)
    .option('--tags <n>', 'tags', Number, 1000)
    .action(benchScale);

  program
    .command('learning')
    .description('time the way from a decision to fresh suggestions, in the real window')
    .requiredOption('--data <dir>', DATA)
    .action(benchLearning);
}
