// For a Tagwire that npm installed, which comes built, and without the two packages that have large downloads.
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { failureOf, inModules, npm, root, run, say } from './shell.mjs';
import { CAN_HAVE_TENSORFLOW } from './tensorflow.mjs';

const NATIVE = '@tensorflow/tfjs-node-gpu';

export const isInstalledCopy = !existsSync(join(root, 'src'));

/** npm may have placed it above this package, with its library. */
export const hasNativeBackend = () =>
  failureOf(() => run(process.execPath, ['-e', `require('${NATIVE}/lib/napi-v8/tfjs_binding.node')`])) === undefined;

/** Each keeps its own dependencies inside it, so that none of Tagwire's is shadowed. */
export function addPackages() {
  const { devDependencies, optionalDependencies, overrides } = JSON.parse(
    readFileSync(join(root, 'package.json'), 'utf8'),
  );
  const wanted = Object.entries({
    electron: devDependencies.electron,
    ...(CAN_HAVE_TENSORFLOW && !hasNativeBackend() && { [NATIVE]: optionalDependencies[NATIVE] }),
  }).filter(([name]) => !existsSync(inModules(name)));
  if (wanted.length === 0) return;
  say(`installing ${wanted.map(([name]) => name).join(' and ')}`);
  const scratch = mkdtempSync(join(tmpdir(), 'tagwire-setup-'));
  try {
    // Without the overrides, unzipping Electron stops in silence on Node 24.16, 24.17 and 26.1.
    writeFileSync(
      join(scratch, 'package.json'),
      JSON.stringify({ dependencies: Object.fromEntries(wanted), overrides }),
    );
    npm(['install', '--ignore-scripts', '--install-strategy=shallow', '--no-audit'], { cwd: scratch });
    // The backend must join the TensorFlow.js that Tagwire uses.
    rmSync(join(scratch, 'node_modules', NATIVE, 'node_modules', '@tensorflow'), { recursive: true, force: true });
    for (const [name] of wanted)
      cpSync(join(scratch, 'node_modules', name), inModules(name), { recursive: true, verbatimSymlinks: true });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
