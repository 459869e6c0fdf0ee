import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { simdKernels } from './build/simd-plugin.ts';

export default defineConfig({
  main: {
    plugins: [simdKernels()],
    build: {
      // Only `app` runs in Electron. The rest run on plain Node.
      target: 'node20.19',
      // Every launch loads these, and one file loads sooner than many.
      externalizeDeps: { exclude: ['birpc', 'electron-log', 'env-paths', 'luxon', 'write-file-atomic', 'zod'] },
      rollupOptions: {
        external: ['webgpu'],
        input: {
          app: 'src/main/app/main.ts',
          cli: 'src/main/cli/main.ts',
          service: 'src/main/service/main.ts',
          engine: 'src/main/engine/process/main.ts',
          keychain: 'src/main/library/passwords/keychain-process.ts',
          reader: 'src/main/service/runtime/reader-thread.ts',
          queries: 'src/main/service/runtime/query-thread.ts',
        },
      },
    },
  },
  // A sandboxed preload must be CommonJS.
  preload: { build: { rollupOptions: { output: { format: 'cjs', entryFileNames: '[name].cjs' } } } },
  renderer: { plugins: [react()], build: { minify: true, license: { fileName: 'licences.md' } } },
});
