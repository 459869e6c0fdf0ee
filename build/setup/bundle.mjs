import { createHash } from 'node:crypto';
import { chmodSync, existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { inModules, root, run, say, stamp } from './shell.mjs';

const FOLDERS = ['src', 'resources'];
const FILES = ['package.json', 'package-lock.json', 'electron.vite.config.ts', 'tsconfig.json'];
const built = stamp('build');

function fingerprint() {
  const inFolders = FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file)),
  );
  const hash = createHash('sha256');
  for (const file of [...FILES, ...inFolders.sort()]) {
    const { size, mtimeMs } = statSync(join(root, file));
    hash.update(`${file} ${size} ${mtimeMs}\n`);
  }
  return hash.digest('hex');
}

export function ensureBundle() {
  const current = fingerprint();
  if (built.read() === current && existsSync(join(root, 'out', 'main', 'app.js'))) return;
  say('building');
  run(process.execPath, [inModules('electron-vite', 'bin', 'electron-vite.js'), 'build']);
  // A command linked with `npm link` must stay runnable after a rebuild.
  chmodSync(join(root, 'out', 'main', 'cli.js'), 0o755);
  built.write(current);
}
