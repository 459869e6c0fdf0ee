import { defineConfig } from 'vite';
import { simdKernels } from '../build/simd-plugin.ts';

export default defineConfig({
  plugins: [simdKernels()],
  logLevel: 'error',
  build: {
    ssr: true,
    outDir: 'out/bench',
    // Shared chunks find the entries beside themselves.
    assetsDir: '',
    target: 'node20.19',
    rollupOptions: {
      external: ['@playwright/test'],
      input: {
        main: 'bench/main.ts',
        contestant: 'bench/speed/contestant.ts',
        'gpu-kit': 'bench/gpu-kit/main.ts',
        'ops.test': 'test/main/engine/ops.test.js',
        'layers.test': 'test/main/engine/layers.test.js',
        'encoder-contestant': 'bench/speed/encoder-contestant.ts',
      },
    },
  },
});
