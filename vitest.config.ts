import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { simdKernels } from './build/simd-plugin.ts';

export default defineConfig({
  plugins: [simdKernels()],
  test: {
    include: ['test/**/*.test.{js,ts}'],
    setupFiles: ['test/support/own-data-folder.js'],
    // The default leaves a core free, which on two would run one file at a time.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    // Tests train real models in real child processes.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // The tests' models are too small to gain from TensorFlow's threads, which would only spin on the other worker's core.
    env: { TF_CPP_MIN_LOG_LEVEL: '2', TF_NUM_INTRAOP_THREADS: '1', TF_NUM_INTEROP_THREADS: '1' },
  },
});
