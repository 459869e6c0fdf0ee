import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { SetupError, failureOf, isOnPath, isRoot, run, say } from './shell.mjs';

const FOR_ELECTRON = [
  'libgtk-3-0',
  'libnss3',
  'libasound2',
  'libgbm1',
  'libvulkan1',
  'fonts-noto-cjk',
  'fonts-noto-color-emoji',
];
const FOR_HEADLESS = ['xvfb', 'xauth'];

export const isHeadless = process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY;

function installedPackages() {
  const lines = run('dpkg-query', ['-W', '-f', '${db:Status-Status} ${Package}\n']).split('\n');
  // Newer Debian and Ubuntu add "t64" to some library names.
  return new Set(lines.flatMap((line) => /^installed (.+?)(?:t64)?$/.exec(line)?.[1] ?? []));
}

/** @param {string} name */
const nameInThisRelease = (name) => (failureOf(() => run('apt-cache', ['show', `${name}t64`])) ? name : `${name}t64`);

/**
 * Installs Debian packages as root; prints the command for anyone else.
 * @param {string[]} wanted
 * @returns {boolean} whether anything was installed
 */
export function ensureSystemPackages(wanted) {
  if (process.platform !== 'linux' || !isOnPath('apt-get')) return false;
  const installed = installedPackages();
  const missing = wanted.filter((name) => !installed.has(name));
  if (missing.length === 0) return false;
  if (!isRoot) {
    const names = missing.map(nameInThisRelease).join(' ');
    say(`system packages are missing. To install them, run:\n\n  sudo apt-get install -y ${names}\n`);
    return false;
  }
  say(`installing system packages: ${missing.join(', ')}`);
  run('apt-get', ['update']);
  run('apt-get', ['install', '-y', '--no-install-recommends', ...missing.map(nameInThisRelease)], {
    env: { DEBIAN_FRONTEND: 'noninteractive' },
  });
  return true;
}

/**
 * Where users may not make namespaces, as on Ubuntu 24.04, Chromium's sandbox needs its helper to belong to root.
 * @param {string} helper
 */
function checkSandboxHelper(helper) {
  const SETUID = 0o4000;
  if (isRoot || !isOnPath('unshare') || statSync(helper).mode & SETUID) return;
  if (!failureOf(() => run('unshare', ['--map-root-user', 'true']))) return;
  say(
    `this system does not let Electron make its sandbox. To allow it, run:\n\n  sudo chown root "${helper}" && sudo chmod 4755 "${helper}"\n`,
  );
}

/**
 * @param {string} executable
 * @param {string[]} extraPackages
 */
export function ensureDesktopLibraries(executable, extraPackages) {
  if (process.platform !== 'linux') return;
  ensureSystemPackages([...FOR_ELECTRON, ...extraPackages, ...(isHeadless ? FOR_HEADLESS : [])]);
  checkSandboxHelper(join(dirname(executable), 'chrome-sandbox'));
  const missing = run('ldd', [executable]).match(/\S+(?= => not found)/g);
  if (missing) throw new SetupError(`Electron cannot start without these system libraries: ${missing.join(', ')}`);
}
