import { type Command, Option } from 'commander';
import { BACKENDS } from '../../src/shared/models';
import { buildGpuKit } from '../gpu-kit/build';
import { CASES } from '../speed/cases';
import { benchSpeed } from '../speed';
import { benchEncoder } from '../speed/encoder';
import { NETWORKS } from '../speed/networks';
import { DATA, PYTHON } from './help';

/** Benchmarks of how fast the networks run on each backend. */
export function addNetworkCommands(program: Command): void {
  program
    .command('speed')
    .description('train and tag beside the same networks in PyTorch')
    .requiredOption('--data <dir>', DATA)
    .addOption(
      new Option('--model <kinds...>', 'the networks').choices(Object.keys(NETWORKS)).default(Object.keys(NETWORKS)),
    )
    .addOption(new Option('--case <names...>', 'the cases').choices(Object.keys(CASES)).default(Object.keys(CASES)))
    .addOption(
      new Option('--backend <names...>', 'the backends; the first is the base of the others')
        .choices(BACKENDS)
        .default(['cpu', 'wasm']),
    )
    .addOption(new Option('--torch <devices...>', 'PyTorch’s devices').choices(['cpu', 'cuda', 'mps']).default(['cpu']))
    .option('--python <path>', PYTHON)
    .option('--batches <n>', 'timed batches a round', Number, 20)
    .option('--rounds <n>', 'rounds, of which the median counts', Number, 3)
    .action(benchSpeed);

  program
    .command('encoder')
    .description('encode beside the transformers library, and check that the two agree')
    .requiredOption('--data <dir>', DATA)
    .requiredOption('--folder <dirs...>', 'the encoders’ folders')
    .addOption(new Option('--backend <name>', 'the backend').choices(BACKENDS).default('cpu'))
    .option('--python <path>', PYTHON)
    .option('--batches <n>', 'timed batches a round', Number, 8)
    .option('--rounds <n>', 'rounds, of which the median counts', Number, 3)
    .action(benchEncoder);

  program
    .command('gpu-kit')
    .description('pack the kernel tests and the speed benchmark for a Linux machine with a GPU and no network')
    .requiredOption('--data <dir>', DATA)
    .option('--out <file>', 'the archive', 'dist/tagwire-gpu-kit.tar.xz')
    .action(buildGpuKit);
}
