// Gathers what runs outside Electron: Node itself, the built service, its packages and the bundled models.
import { cpSync, existsSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { basename, join, relative, resolve, sep } from 'node:path';
import { root, run } from '../setup/shell.mjs';
import { addVisualC } from './visual-c.mjs';

const NATIVE = 'node_modules/@tensorflow/tfjs-node-gpu';

/** @typedef {import('./target.mjs').Target} Target */

/**
 * Paths within a package that nothing reads when the app runs.
 * @param {Target} target
 */
const unusedOn = ({ platform, arch }) => [
  /\.(map|d\.[cm]?ts)$/,
  /^@tensorflow\/.*\/(src|deps\/include|deps\/lib\/.*\.(a|lib)|dist\/miniprogram|dist\/tf[^/]*\.(min|fesm|es2017)\.[^/]*)$/,
  /^better-sqlite3\/(deps|src|build\/(deps|Release\/(?!better_sqlite3\.node)))/,
  new RegExp(`^better-sqlite3/prebuilds/(?!${platform}-${arch})`),
  new RegExp(`^webgpu/dist/(?!${platform}-${platform === 'darwin' ? 'universal' : arch})`),
];

/**
 * The installed packages that the lockfile does not mark as for development alone.
 * @param {Target} target
 */
export function packageFolders({ packages: folder }) {
  /** @type {Record<string, { dev?: boolean }>} */
  const packages = JSON.parse(readFileSync(join(folder, 'package-lock.json'), 'utf8')).packages;
  return Object.entries(packages).flatMap(([path, { dev }]) =>
    path && !dev && existsSync(join(folder, path)) ? [path] : [],
  );
}

/**
 * @param {string} to
 * @param {Target} target
 */
function copyPackages(to, target) {
  const deps = join(target.packages, NATIVE, 'deps');
  const fromConda = existsSync(join(deps, 'conda-meta'));
  const unused = unusedOn(target);
  for (const path of packageFolders(target)) {
    const from = join(target.packages, path);
    /** @param {string} file */
    function filter(file) {
      const inside = relative(join(target.packages, 'node_modules'), file).replaceAll(sep, '/');
      const isCopiedApart = file === join(from, 'node_modules') || (fromConda && file === deps);
      return !isCopiedApart && !unused.some((pattern) => pattern.test(inside));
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
 * @param {Target} target
 * @param {object} manifest
 */
export function gatherRuntime(to, target, manifest) {
  for (const path of ['out/main', 'resources/models']) cpSync(join(root, path), join(to, path), { recursive: true });
  writeFileSync(join(to, 'package.json'), JSON.stringify(manifest));
  copyPackages(to, target);
  if (target.visualC) addVisualC(target.visualC, join(to, 'node_modules'));
  const node = join(to, target.platform === 'win32' ? 'node.exe' : 'node');
  cpSync(target.node.file, node);
  if (target.platform === process.platform)
    run(node, ['-e', 'new (require("better-sqlite3"))(":memory:"); require("@node-rs/jieba")'], { cwd: to });
}
