import { cpSync, existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { SetupError, failureOf, inModules, run, say, stamp } from './shell.mjs';
import { BINDING, hasCompiler } from './tensorflow-binding.mjs';
import { OLD_CONDA, PACKAGES_OWN, sources } from './tensorflow-sources.mjs';

const folder = inModules('@tensorflow', 'tfjs-node-gpu');
/** Inside the package, so that its scripts find their dependencies. */
const trial = join(folder, 'trial');
const CHECK = fileURLToPath(new URL('tensorflow-check.mjs', import.meta.url));

const installed = stamp('tensorflow-installed');
const lastTried = stamp('tensorflow-tried');
const lastFailure = stamp('tensorflow-failure');

/** There is no binding to download for Windows, so it needs MinGW-w64's g++. */
export const CAN_HAVE_TENSORFLOW = process.platform !== 'win32' || hasCompiler();

const isInstalled = () => existsSync(join(folder, BINDING));

/** @param {string} place @returns {string} `gpu` or `cpu` */
const check = (place) =>
  run(process.execPath, [CHECK, folder, join(place, BINDING)], { env: { TF_CPP_MIN_LOG_LEVEL: '2' } }).trim();

/** The present library is replaced only by one that has passed the check. @param {(folder: string) => unknown} install */
function replaceBy(install) {
  rmSync(trial, { recursive: true, force: true });
  try {
    for (const part of ['binding', 'binding.gyp', 'package.json', 'scripts'])
      cpSync(join(folder, part), join(trial, part), { recursive: true });
    install(trial);
    let present = '';
    if (isInstalled()) failureOf(() => (present = check(folder)));
    if (check(trial) !== 'gpu' && present === 'gpu') throw new SetupError('it needs CUDA 12 to use the GPU');
    // The binding goes first and comes last, so that a swap that is cut short is done again.
    for (const part of ['lib', 'deps']) rmSync(join(folder, part), { recursive: true, force: true });
    for (const part of ['deps', 'lib']) renameSync(join(trial, part), join(folder, part));
  } finally {
    rmSync(trial, { recursive: true, force: true });
  }
}

/** Version 0.1's set-up left no note of its source. */
const presentSource = () =>
  installed.read() ?? (existsSync(join(folder, 'deps', 'conda-meta')) ? OLD_CONDA : PACKAGES_OWN);

/**
 * Tries each source that is better than the present one.
 * @param {ReturnType<typeof sources>} candidates
 * @returns {string} why each one failed, if none worked
 */
function install(candidates) {
  if (!existsSync(folder)) return 'npm did not install @tensorflow/tfjs-node-gpu';
  const present = isInstalled() && presentSource();
  const failures = [];
  for (const source of candidates) {
    if (source.name === present) break;
    say(`fetching ${source.name}`);
    const failure = failureOf(() => replaceBy(source.install));
    if (failure === undefined) {
      installed.write(source.name);
      return '';
    }
    // Of a program's output, the line that names the fault.
    const cause = /^.*\berror\b:.*$/im.exec(failure)?.[0] ?? failure.split('\n')[0];
    say(`that could not be used: ${cause}`);
    failures.push(`${source.name}: ${cause}`);
  }
  return failures.join('\n');
}

/**
 * Never fatal, since the wasm backend can do everything, only more slowly.
 * @param {{ retry: boolean }} options
 */
export function ensureTensorFlow({ retry }) {
  const candidates = sources();
  if (candidates.length === 0) return;
  // A new card, a new compiler or a new version of Tagwire changes the list.
  const names = candidates.map(({ name }) => name).join('\n');
  const isSettled = lastTried.read() === names && (isInstalled() || lastFailure.read());
  if (retry || !isSettled) {
    lastFailure.write(install(candidates));
    lastTried.write(names);
  }
  if (isInstalled()) return;
  say(
    `native TensorFlow is missing.\n${lastFailure.read()}\nTagwire works without it. To try again: npx tagwire setup`,
  );
}
