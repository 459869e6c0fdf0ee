// The kit's entry: the kernel tests on webgpu, and then the speed benchmark.
import { spawnSync } from 'node:child_process';
import { Command, Option } from 'commander';
import { CASES } from '../speed/cases';
import { benchSpeed } from '../speed';
import { NETWORKS } from '../speed/networks';

const options = new Command('run')
  .addOption(
    new Option('--model <kinds...>', 'the networks').choices(Object.keys(NETWORKS)).default(Object.keys(NETWORKS)),
  )
  .addOption(new Option('--case <names...>', 'the cases').choices(Object.keys(CASES)).default(Object.keys(CASES)))
  .option('--python <path>', 'a Python that may have PyTorch for CUDA', 'python3')
  .option('--batches <n>', 'timed batches a round', Number, 200)
  .option('--rounds <n>', 'rounds, of which the median counts', Number, 3)
  .option('--no-tests', 'leave out the kernel tests')
  .parse()
  .opts<{ model: string[]; case: string[]; python: string; batches: number; rounds: number; tests: boolean }>();

if (options.tests) {
  const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--dir=out/bench', '--testNamePattern=^webgpu'];
  const { status } = spawnSync(process.execPath, [...vitest, '--testTimeout=180000', '--hookTimeout=180000'], {
    stdio: 'inherit',
    env: { ...process.env, TAGWIRE_TEST_GPU: '1' },
  });
  if (status !== 0) process.exit(1);
}

const hasTorch = spawnSync(options.python, ['-c', 'import torch; assert torch.cuda.is_available()']).status === 0;
// Native TensorFlow is too large for the kit, so without PyTorch the peer is wasm.
benchSpeed({
  ...options,
  data: 'data',
  torch: hasTorch ? ['cuda'] : [],
  backend: hasTorch ? ['webgpu'] : ['wasm', 'webgpu'],
});
