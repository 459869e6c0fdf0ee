// The places that libtensorflow can come from. Each fills `deps` and `lib` in a folder that has the package's sources.
import { copyFileSync, existsSync, mkdirSync, realpathSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { CONDA_FORGE, micromamba } from './conda.mjs';
import { SetupError, failureOf, isOnPath, npm, run } from './shell.mjs';
import { ensureSystemPackages } from './system.mjs';
import { BINDING, THIS_COMPUTER, compileBinding, hasCompiler } from './tensorflow-binding.mjs';

const VERSION = '2.18.0';

/** The second path is the driver under WSL. The builds with CUDA are several times as large. */
const processor = ['/proc/driver/nvidia', '/usr/lib/wsl/lib/libcuda.so'].some(existsSync) ? 'gpu' : 'cpu';

/** @type {Record<string, string>} */
const ARCHIVES = {
  'linux-x64': `libtensorflow-${processor}-linux-x86_64.tar.gz`,
  'darwin-arm64': 'libtensorflow-cpu-darwin-arm64.tar.gz',
  'win32-x64': 'libtensorflow-cpu-windows-x86_64.zip',
};

/**
 * @param {string} folder
 * @param {import('./tensorflow-binding.mjs').Target} target another system's, to cross-build a package
 */
export function installOfficial(folder, target = THIS_COMPUTER) {
  const { TFJS_NODE_CDN_STORAGE, npm_config_TFJS_NODE_CDN_STORAGE } = process.env;
  const host = TFJS_NODE_CDN_STORAGE || npm_config_TFJS_NODE_CDN_STORAGE || 'https://storage.googleapis.com/';
  const url = `${host}tensorflow/versions/${VERSION}/${ARCHIVES[`${target.platform}-${target.arch}`]}`;
  mkdirSync(join(folder, 'deps'), { recursive: true });
  const download = 'require("./scripts/resources").downloadAndUnpackResource(process.argv[1], "deps")';
  if (failureOf(() => run(process.execPath, ['-e', download, url], { cwd: folder })))
    throw new SetupError(`${url} could not be downloaded`);
  compileBinding(folder, target);
}

/** @param {string} folder */
const installPackagesOwn = (folder) => npm(['exec', '-c', `node scripts/install.js ${processor}`], { cwd: folder });

/**
 * Node has already loaded the system's libstdc++, which may be too old for conda-forge's libraries.
 * So they are made to ask for their own, under another name.
 * @param {string} folder
 */
function linkOwnLibstdcxx(folder) {
  const [usual, own] = ['libstdc++.so.6', 'libstdc++-conda.so.6'];
  const lib = realpathSync(join(folder, 'deps', 'lib'));
  /** @param {string[]} args */
  const patchelf = (...args) => run(join(folder, 'deps', 'bin', 'patchelf'), args);
  const loaded = run('ldd', [join(folder, BINDING)]).match(/(?<==> ).*(?= \(0x)/g) ?? [];
  copyFileSync(join(lib, usual), join(lib, own));
  patchelf('--set-soname', own, join(lib, own));
  for (const file of loaded.map((path) => realpathSync(path)).filter((path) => path.startsWith(lib))) {
    if (!patchelf('--print-needed', file).includes(usual)) continue;
    // Not in place, since the file is a hard link into micromamba's cache.
    patchelf('--replace-needed', usual, own, '--output', `${file}.new`, file);
    renameSync(`${file}.new`, file);
  }
}

/**
 * @param {string} folder
 * @param {string[]} packages
 */
function installFromConda(folder, packages) {
  if (!hasCompiler()) ensureSystemPackages(['g++']);
  if (!hasCompiler()) throw new SetupError('the conda-forge fallback needs a C++ compiler');
  micromamba(['create', '-y', '-p', join(folder, 'deps'), ...CONDA_FORGE, ...packages]);
  compileBinding(folder);
}

export const PACKAGES_OWN = `the libtensorflow that tfjs-node-gpu names (${processor})`;
export const OLD_CONDA = 'libtensorflow 2.8 from conda-forge';

/** @returns {{ name: string, install(folder: string): unknown }[]} those that this computer can use, best first */
export function sources() {
  const system = `${process.platform}-${process.arch}`;
  const hasConda = system === 'linux-x64' && isOnPath('micromamba');
  return [
    system in ARCHIVES &&
      hasCompiler() && { name: `libtensorflow ${VERSION} (${processor})`, install: installOfficial },
    // It has a binding to download, but not for Windows.
    process.platform !== 'win32' && { name: PACKAGES_OWN, install: installPackagesOwn },
    hasConda && {
      name: 'libtensorflow 2.19 from conda-forge',
      /** @param {string} folder */
      install(folder) {
        installFromConda(folder, ['libtensorflow=2.19.1=cpu*', 'patchelf']);
        linkOwnLibstdcxx(folder);
      },
    },
    hasConda && {
      name: OLD_CONDA,
      install: (/** @type {string} */ folder) => installFromConda(folder, ['libtensorflow=2.8.0']),
    },
  ].filter((source) => source !== false);
}
