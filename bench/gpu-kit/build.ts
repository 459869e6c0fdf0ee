// Packs all that the kernel tests and the speed benchmark need on a Linux machine with a GPU and nothing else.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { corpusFile } from '../corpus';
import { ROOT } from '../product';
import { scratchFolder } from '../scratch';

const NAME = 'tagwire-gpu-kit';
const MOST_MEGABYTES = 60;
const CORPORA = ['reuters21578', 'cls_telegraph'];
// prettier-ignore
const PACKAGES = [
  '@node-rs/jieba', '@tensorflow/tfjs', '@tensorflow/tfjs-backend-wasm', '@tensorflow/tfjs-backend-webgpu',
  'commander', 'fast-check', 'opencc-js', 'pure-rand', 'stopword', 'vitest', 'webgpu', 'write-file-atomic', 'zod',
];
const UNUSED = [
  /\.(map|md|d\.[cm]?ts)$/,
  /^(@types|core-js|lightningcss|@esbuild)/,
  /^@tensorflow\/[^/]+\/(src|wasm-out|dist\/(?![^/]*\.(node\.js|wasm)$))/,
  new RegExp(`^webgpu/dist/(?!linux-${process.arch})`),
  /-musl$/,
];

// The machine's own Vulkan loader comes first, and the kit's serves where there is none.
const LAUNCHER = `#!/bin/sh
cd "$(dirname "$0")" || exit
ldconfig -p 2>/dev/null | grep -q libvulkan.so.1 || export LD_LIBRARY_PATH="$PWD/lib\${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
exec ./node out/bench/gpu-kit.js "$@"
`;

const output = (program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd: ROOT, encoding: 'utf8', maxBuffer: 2 ** 28 });

function copyPackages(kit: string): void {
  const selector = PACKAGES.flatMap((name) => [`:root > [name="${name}"]`, `:root > [name="${name}"] *`]).join(', ');
  const filter = (file: string) => !UNUSED.some((pattern) => pattern.test(relative(join(ROOT, 'node_modules'), file)));
  for (const { location } of JSON.parse(output('npm', 'query', selector)) as { location: string }[])
    cpSync(join(ROOT, location), join(kit, location), { recursive: true, filter });
}

export function buildGpuKit({ data, out }: { data: string; out: string }): void {
  if (process.platform !== 'linux') throw new Error('The kit is for Linux, and is built there.');
  const kit = join(scratchFolder(), NAME);
  const copy = (from: string, to: string) =>
    cpSync(realpathSync(from), join(kit, to), { recursive: true, filter: (file) => !file.endsWith('.venv') });
  copyPackages(kit);
  for (const folder of ['out/bench', 'bench/pytorch']) copy(join(ROOT, folder), folder);
  for (const corpus of CORPORA) copy(corpusFile(data, corpus, 'train'), corpusFile('data', corpus, 'train'));
  copy(join(ROOT, 'node_modules/electron/dist/libvulkan.so.1'), 'lib/libvulkan.so.1');
  output('strip', '-o', join(kit, 'node'), process.execPath);
  writeFileSync(join(kit, 'package.json'), '{ "type": "module" }');
  writeFileSync(join(kit, 'run'), LAUNCHER, { mode: 0o755 });

  mkdirSync(dirname(out), { recursive: true });
  output('tar', '-C', dirname(kit), '-I', 'xz -T0', '-cf', resolve(out), NAME);
  const megabytes = statSync(out).size / 1e6;
  console.log(`${out}: ${megabytes.toFixed(1)} MB. Unpack it with tar -xf, and start ${NAME}/run.`);
  if (megabytes > MOST_MEGABYTES) throw new Error(`The kit is larger than ${MOST_MEGABYTES} MB.`);
}
