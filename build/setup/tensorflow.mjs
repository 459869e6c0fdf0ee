import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CONDA_FORGE, micromamba } from './conda.mjs';
import { SetupError, failureOf, inModules, isOnPath, nodeHeaders, npm, run, say, stamp } from './shell.mjs';
import { ensureSystemPackages } from './system.mjs';

const folder = inModules('@tensorflow', 'tfjs-node-gpu');
const binding = join(folder, 'lib', 'napi-v8', 'tfjs_binding.node');
const lastFailure = stamp('tensorflow-failure');

/** The package has no binding to download for Windows, where WebGPU or wasm does the work. */
export const CAN_HAVE_TENSORFLOW = process.platform !== 'win32';

const loadBinding = () => run(process.execPath, ['-e', 'require(process.argv[1])', binding]);

function installOfficial() {
  npm(['run', 'install'], { cwd: folder });
  loadBinding();
}

function installFromConda() {
  const deps = join(folder, 'deps');
  rmSync(deps, { recursive: true, force: true });
  micromamba(['create', '-y', '-p', deps, ...CONDA_FORGE, 'libtensorflow=2.8.0']);
  if (!isOnPath('g++')) ensureSystemPackages(['g++']);
  const headers = nodeHeaders();
  if (!headers) throw new SetupError('this Node came without its C headers');
  mkdirSync(dirname(binding), { recursive: true });
  const compile = ['-O2', '-std=c++17', '-shared', '-fPIC', '-DNAPI_VERSION=8', '-DNODE_GYP_MODULE_NAME=tfjs_binding'];
  const sources = [`-I${headers}`, '-Ideps/include', 'binding/tfjs_backend.cc', 'binding/tfjs_binding.cc'];
  const link = ['-Ldeps/lib', '-Wl,-rpath,$ORIGIN/../../deps/lib', '-ltensorflow', '-ltensorflow_framework'];
  run('g++', [...compile, ...sources, ...link, '-o', binding], { cwd: folder });
  loadBinding();
}

/** @returns {string | undefined} why native TensorFlow could not be had */
function install() {
  if (!existsSync(folder)) return 'npm did not install @tensorflow/tfjs-node-gpu';
  say('downloading libtensorflow');
  if (failureOf(installOfficial) === undefined) return undefined;
  say('the official libtensorflow could not be installed; trying conda-forge');
  const fallback = failureOf(installFromConda);
  return fallback && `libtensorflow could not be installed from storage.googleapis.com, and ${fallback}`;
}

/**
 * Never fatal, since the wasm backend can do everything, only more slowly.
 * @param {{ retry: boolean }} options
 */
export function ensureTensorFlow({ retry }) {
  if (!CAN_HAVE_TENSORFLOW || existsSync(binding)) return;
  const failure = (!retry && lastFailure.read()) || install();
  lastFailure.write(failure ?? '');
  if (!failure) return;
  rmSync(binding, { force: true });
  say(`native TensorFlow is missing: ${failure}.\nTagwire works without it. To try again: npx tagwire setup`);
}
