// A new Windows 10 under Wine, with nothing installed.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { MINGW } from '../package/launcher.mjs';
import { VISUAL_C } from '../package/visual-c.mjs';
import { root, run } from '../setup/shell.mjs';
import { ensureSystemPackages } from '../setup/system.mjs';

const MOST_MS = 10 * 60_000;

/** @typedef {{ cwd?: string, env?: NodeJS.ProcessEnv, input?: Uint8Array }} Options */

export function newMachine() {
  ensureSystemPackages(['wine', 'wine64']);
  const prefix = mkdtempSync(join(tmpdir(), 'tagwire-wine-'));
  const drive = join(prefix, 'drive_c');
  const common = {
    PATH: process.env.PATH,
    HOME: prefix,
    WINEPREFIX: prefix,
    WINEDEBUG: '-all',
    // Wine's own Visual C++ runtime would hide one that the package lacks. Mono and Gecko would be downloaded.
    WINEDLLOVERRIDES: `${VISUAL_C.map((name) => name.replace('.dll', '')).join(',')}=n;mscoree,mshtml=`,
    LC_ALL: 'C.UTF-8',
  };
  run('wine', ['winecfg', '-v', 'win10'], { env: common });
  const shim = join(drive, 'windows', 'system32', 'bcryptprimitives.dll');
  run(`${MINGW}gcc`, ['-shared', join(root, 'build', 'wine', 'bcryptprimitives.c'), '-o', shim]);

  return {
    drive,

    /** How Windows names a file on its drive. @param {string} file */
    pathOf: (file) => `C:\\${relative(drive, file).replaceAll('/', '\\')}`,

    /**
     * Runs a program to its end. Its standard streams are files, since Node cannot use Linux's pipes under Wine.
     * @param {string[]} args
     * @param {Options} [options]
     */
    async run(args, { cwd = drive, env, input = new Uint8Array() } = {}) {
      const folder = mkdtempSync(join(prefix, 'streams-'));
      writeFileSync(join(folder, 'in'), input);
      const stdio = ['in', 'out', 'error'].map((name) => openSync(join(folder, name), name === 'in' ? 'r' : 'a'));
      const [status] = await once(
        spawn('wine', args, { cwd, env: { ...common, ...env }, stdio, timeout: MOST_MS }),
        'exit',
      );
      for (const handle of stdio) closeSync(handle);
      return {
        status,
        stdout: readFileSync(join(folder, 'out'), 'utf8'),
        stderr: readFileSync(join(folder, 'error'), 'utf8'),
      };
    },

    remove() {
      run('wineserver', ['--wait'], { env: common });
      rmSync(prefix, { recursive: true, force: true });
    },
  };
}
