// Gathers what runs outside Electron: Node itself, the built service, its packages and the bundled models.
import { chmodSync, cpSync, existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { root, run } from '../setup/shell.mjs';
import { addNode } from './node.mjs';

const NATIVE = 'node_modules/@tensorflow/tfjs-node-gpu';
const OWN_WEBGPU = process.platform === 'darwin' ? 'darwin-universal' : `${process.platform}-${process.arch}`;

/** Paths within a package that nothing reads when the app runs. */
const UNUSED = [
  /\.(map|d\.[cm]?ts)$/,
  /^@tensorflow\/.*\/(src|dist\/miniprogram|dist\/tf[^/]*\.(min|fesm|es2017)\.[^/]*)$/,
  /^better-sqlite3\/(deps|src|build\/(deps|Release\/(?!better_sqlite3\.node)))/,
  new RegExp(`^webgpu/dist/(?!${OWN_WEBGPU})`),
];

/** The installed packages that the lockfile does not mark as for development alone. */
export function packageFolders() {
  /** @type {Record<string, { dev?: boolean }>} */
  const packages = JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8')).packages;
  return Object.entries(packages).flatMap(([path, { dev }]) =>
    path && !dev && existsSync(join(root, path)) ? [path] : [],
  );
}

/** @param {string} to */
function copyPackages(to) {
  const fromConda = existsSync(join(root, NATIVE, 'deps', 'conda-meta'));
  for (const path of packageFolders()) {
    const from = join(root, path);
    /** @param {string} file */
    function filter(file) {
      const inside = relative(join(root, 'node_modules'), file).replaceAll(sep, '/');
      const isCopiedApart = file === join(from, 'node_modules') || (fromConda && file === join(root, NATIVE, 'deps'));
      return !isCopiedApart && !UNUSED.some((pattern) => pattern.test(inside));
    }
    cpSync(from, join(to, path), { recursive: true, verbatimSymlinks: true, filter });
  }
  if (fromConda)
    for (const library of condaLibraries())
      cpSync(realpathSync(library), join(to, NATIVE, 'deps', 'lib', basename(library)));
}

/** Of a whole conda environment, only what the binding loads. They find each other by relative paths. */
export function condaLibraries() {
  const loaded =
    run('ldd', [join(root, NATIVE, 'lib', 'napi-v8', 'tfjs_binding.node')]).match(/(?<==> ).*(?= \(0x)/g) ?? [];
  return loaded.map((file) => resolve(file)).filter((file) => file.startsWith(join(root, NATIVE)));
}

/**
 * @param {string} to
 * @param {object} manifest
 * @param {string} desktopPath the app's executable, from `to`
 */
export function gatherRuntime(to, manifest, desktopPath) {
  for (const path of ['out/main', 'resources/models']) cpSync(join(root, path), join(to, path), { recursive: true });
  writeFileSync(join(to, 'package.json'), JSON.stringify(manifest));
  writeFileSync(join(to, 'desktop-path.txt'), desktopPath);
  copyPackages(to);
  addNode(to);
}

/**
 * The `tagwire` command, which lies in the app's top folder.
 * @param {string} folder
 */
export function writeLauncher(folder) {
  const file = join(folder, process.platform === 'win32' ? 'tagwire.cmd' : 'tagwire');
  const runtime = process.platform === 'darwin' ? 'Resources/runtime' : 'resources/runtime';
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(
    file,
    process.platform === 'win32'
      ? '@"%~dp0resources\\runtime\\node.exe" "%~dp0resources\\runtime\\out\\main\\cli.js" %*\r\n'
      : `#!/bin/sh\nruntime="$(dirname "$(readlink -f "$0")")/${runtime}"\nexec "$runtime/node" "$runtime/out/main/cli.js" "$@"\n`,
  );
  chmodSync(file, 0o755);
}
