// Fetches the parts of the Windows package on Linux.
import { cpSync, mkdirSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fetchOfficialNode } from '../official-node.mjs';
import { CONDA_FORGE, micromamba } from '../setup/conda.mjs';
import { SetupError, failureOf, inModules, npm, root, run, say } from '../setup/shell.mjs';
import { ensureSystemPackages } from '../setup/system.mjs';
import { installOfficial } from '../setup/tensorflow-sources.mjs';
import { MINGW } from './launcher.mjs';

const NODE = '22.22.2';
/** Version 12, which Node 20 needs, keeps its Windows builds on GitHub. This one has them in its npm package. */
const SQLITE = 'better-sqlite3@13.2.0';

/**
 * @param {string} folder
 * @param {string} spec
 */
function fromCondaForge(folder, spec) {
  micromamba(['create', '-y', '-p', folder, '--platform', 'win-64', '--no-deps', ...CONDA_FORGE, spec]);
  const records = join(folder, 'conda-meta');
  const [record = ''] = readdirSync(records).filter((name) => name.endsWith('.json'));
  const { extracted_package_dir: unpacked } = JSON.parse(readFileSync(join(records, record), 'utf8'));
  cpSync(join(unpacked, 'info', 'licenses'), folder, { recursive: true });
  return folder;
}

/** @param {string} scratch */
function fetchNode(scratch) {
  let folder = '';
  say(`downloading Node ${NODE} for Windows`);
  if (failureOf(() => (folder = fetchOfficialNode(scratch, `v${NODE}`, 'win32', 'x64')))) {
    say('nodejs.org did not give it; trying conda-forge, which has the same signed node.exe');
    folder = fromCondaForge(join(scratch, 'node'), `nodejs=${NODE}`);
  }
  return { file: join(folder, 'node.exe'), version: `v${NODE}` };
}

/** @param {string} folder tfjs-node-gpu's */
function addTensorFlow(folder) {
  say('downloading libtensorflow for Windows');
  const failure = failureOf(() => installOfficial(folder, { platform: 'win32', arch: 'x64', toolPrefix: MINGW }));
  if (!failure) return;
  rmSync(folder, { recursive: true, force: true });
  say(`${failure}, so the package has no native TensorFlow, and will use webgpu or wasm`);
}

/** @param {string} cwd */
function installPackages(cwd) {
  say('installing npm packages for Windows');
  mkdirSync(cwd, { recursive: true });
  for (const file of ['package.json', 'package-lock.json']) cpSync(join(root, file), join(cwd, file));
  // Everything else keeps the lockfile's version.
  npm(['install', SQLITE, '--omit=dev', '--ignore-scripts', '--no-audit', '--os=win32', '--cpu=x64'], { cwd });
  addTensorFlow(join(cwd, 'node_modules', '@tensorflow', 'tfjs-node-gpu'));
  return cwd;
}

/**
 * Electron's own script checks the download, and unpacks it beside itself.
 * @param {string} folder within the project, so that the script finds its packages
 */
function fetchElectron(folder) {
  say('downloading Electron for Windows');
  for (const file of ['install.js', 'package.json', 'checksums.json'])
    cpSync(inModules('electron', file), join(folder, file));
  const env = { npm_config_platform: 'win32', npm_config_arch: 'x64' };
  const failure = failureOf(() => run(process.execPath, [join(folder, 'install.js')], { env }));
  return failure ? undefined : join(folder, 'dist');
}

/**
 * @param {string} scratch
 * @returns {import('./target.mjs').Target}
 */
export function windowsFromLinux(scratch) {
  if (process.platform !== 'linux') throw new SetupError('--windows works only on Linux and on Windows itself');
  ensureSystemPackages(['curl', 'unzip', 'zip', 'g++-mingw-w64-x86-64-posix']);
  return {
    platform: 'win32',
    arch: 'x64',
    // Microsoft's own download is an installer, which only Windows can run.
    visualC: fromCondaForge(join(scratch, 'visual-c'), 'vc14_runtime'),
    node: fetchNode(scratch),
    packages: installPackages(join(scratch, 'packages')),
    electron: fetchElectron(join(scratch, 'electron')),
  };
}
