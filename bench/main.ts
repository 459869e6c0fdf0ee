import { Command, Option } from 'commander';
import { BACKENDS } from '../src/shared/models';
import { benchQuality } from './quality';
import { CASES } from './speed/cases';
import { benchSpeed } from './speed';

const DATA = 'a folder of corpora, each a folder with train.jsonl.gz, test.jsonl.gz and perhaps valid.jsonl.gz';
const program = new Command('npm run bench --');

program
  .command('quality')
  .description('import, train and evaluate through the command line')
  .requiredOption('--data <dir>', DATA)
  .option('--corpus <names...>', 'the corpora', ['reuters21578', 'cls_telegraph'])
  .option('--model <kinds...>', 'the kinds of model', ['linear', 'fmlg'])
  .option('--seed <n>', 'the seed', '1')
  .action(benchQuality);

program
  .command('speed')
  .description('train and tag with FMLG beside the same network in PyTorch')
  .requiredOption('--data <dir>', DATA)
  .addOption(new Option('--case <names...>', 'the cases').choices(Object.keys(CASES)).default(Object.keys(CASES)))
  .addOption(
    new Option('--backend <names...>', 'the backends; the first is the base of the others')
      .choices(BACKENDS)
      .default(['cpu', 'wasm']),
  )
  .addOption(new Option('--torch <devices...>', 'PyTorch’s devices').choices(['cpu', 'cuda', 'mps']).default(['cpu']))
  .option('--python <path>', 'a Python that has PyTorch (default: an environment made in bench/pytorch/.venv)')
  .option('--batches <n>', 'timed batches a round', Number, 20)
  .option('--rounds <n>', 'rounds, of which the median counts', Number, 3)
  .action(benchSpeed);

await program.parseAsync();
