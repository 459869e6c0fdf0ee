// The `tagwire` command, which lies in the app's top folder.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { failureOf, root, run, say } from '../setup/shell.mjs';

/** The names of MinGW-w64's compilers begin with this, on Windows and on Debian. */
export const MINGW = 'x86_64-w64-mingw32-';

/** @param {string} folder */
function writeWindowsLaunchers(folder) {
  writeFileSync(
    join(folder, 'tagwire.cmd'),
    '@"%~dp0resources\\runtime\\node.exe" "%~dp0resources\\runtime\\out\\main\\cli.js" %*\r\n',
  );
  const source = join(root, 'build', 'package', 'launcher.c');
  const failure = failureOf(() =>
    run(`${MINGW}gcc`, ['-Os', '-s', '-municode', source, '-o', join(folder, 'tagwire.exe')]),
  );
  if (failure) say(`${failure}\nWithout MinGW's compiler there is no tagwire.exe, but only tagwire.cmd`);
}

/**
 * @param {string} folder
 * @param {NodeJS.Platform} platform
 */
export function writeLauncher(folder, platform) {
  if (platform === 'win32') return writeWindowsLaunchers(folder);
  const runtime = platform === 'darwin' ? 'Resources/runtime' : 'resources/runtime';
  writeFileSync(
    join(folder, 'tagwire'),
    `#!/bin/sh\nruntime="$(dirname "$(readlink -f "$0")")/${runtime}"\nexec "$runtime/node" "$runtime/out/main/cli.js" "$@"\n`,
    { mode: 0o755 },
  );
}
