// Packages the app into dist, for the system that it runs on or, with --windows, for Windows. With --unpacked it stops before the installers.
import { cpSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { downloadEnvironment } from '../setup/proxy.mjs';
import { SetupError, root, run, say } from '../setup/shell.mjs';
import { buildDesktop } from './desktop.mjs';
import { writeLauncher } from './launcher.mjs';
import { thirdPartyLicences } from './licences.mjs';
import { buildLinuxPackages } from './linux.mjs';
import { gatherRuntime } from './runtime.mjs';
import { thisSystem } from './target.mjs';
import { windowsFromLinux } from './windows-from-linux.mjs';

/** @typedef {import('./target.mjs').Target} Target */

const { unpacked, windows } = parseArgs({
  options: { unpacked: { type: 'boolean', default: false }, windows: { type: 'boolean', default: false } },
}).values;
const dist = join(root, 'dist');
const scratch = join(dist, 'scratch');

const { name, productName, appId, version, description, license, type, main } = JSON.parse(
  readFileSync(join(root, 'package.json'), 'utf8'),
);
const manifest = { name, productName, version, description, license, type, main, author: productName };

/**
 * @param {string} resources
 * @param {Target} target
 */
function addRuntime(resources, target) {
  say('adding Node, the service and the licences');
  gatherRuntime(join(resources, 'runtime'), target, manifest);
  writeLauncher(dirname(resources), target.platform);
  cpSync(join(root, 'LICENSE'), join(resources, 'LICENSE.txt'));
  writeFileSync(join(resources, 'THIRD-PARTY-LICENCES.txt'), thirdPartyLicences(target));
}

/** @param {Target} target */
function packageWindowsCommandLine(target) {
  const cwd = join(dist, 'win-unpacked');
  addRuntime(join(cwd, 'resources'), target);
  if (!unpacked) run('zip', ['-qr4', join(dist, `${productName}-${version}-win-x64-command-line.zip`), '.'], { cwd });
  say(
    `Electron for Windows could not be downloaded from github.com, so ${dist} has the command line alone: ` +
      'no window, no PDFs and no installer.\nFor those, connect to the internet or set ELECTRON_MIRROR.',
  );
}

/** @param {Target & { electron: string }} target */
async function packageApp(target) {
  const app = await buildDesktop(target, {
    manifest,
    appId,
    stage: join(scratch, 'app'),
    dist,
    unpacked,
    addRuntime: (resources) => addRuntime(resources, target),
  });
  if (target.platform === 'linux') {
    renameSync(app, join(dist, productName));
    if (!unpacked) buildLinuxPackages(join(dist, productName), manifest);
  }
  say(`the app is in ${dist}`);
}

try {
  Object.assign(process.env, downloadEnvironment(process.env));
  rmSync(dist, { recursive: true, force: true });
  const { electron, ...target } = (windows && process.platform !== 'win32' ? windowsFromLinux : thisSystem)(scratch);
  if (electron) await packageApp({ ...target, electron });
  else packageWindowsCommandLine(target);
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  say(error.message);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
