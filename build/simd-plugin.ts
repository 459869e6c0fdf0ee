import { fileURLToPath } from 'node:url';
import type { Plugin } from 'vite';

const MODULE = 'virtual:simd-kernels';
const ROOT = fileURLToPath(new URL('..', import.meta.url));
const OPTIONS =
  '-O3 --runtime stub --noAssert --enable simd,threads,relaxed-simd --importMemory --sharedMemory --maximumMemory 65536';

/** Compiles the AssemblyScript kernels to WebAssembly, served as one base64 string. */
export function simdKernels(): Plugin {
  return {
    name: 'simd-kernels',
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : undefined),
    async load(id) {
      if (id !== `\0${MODULE}`) return undefined;
      const { main } = await import('assemblyscript/asc');
      let base64 = '';
      let report = '';
      const { error } = await main(
        ['src/main/ml/simd/kernels/index.ts', '--baseDir', ROOT, '-o', 'kernels.wasm', ...OPTIONS.split(' ')],
        {
          stderr: { write: (text) => void (report += text.toString()) },
          writeFile: (_name, contents) => void (base64 = Buffer.from(contents).toString('base64')),
        },
      );
      if (error) this.error(`${error.message}\n${report}`);
      return `export default '${base64}';`;
    },
  };
}
