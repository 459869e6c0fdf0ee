// Compiles tfjs-node-gpu's binding. It uses only the C interfaces of Node and TensorFlow, so MinGW's g++ will do on Windows.
import { mkdirSync, renameSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { failureOf, run } from './shell.mjs';

export const BINDING = join('lib', 'napi-v8', 'tfjs_binding.node');

/** @typedef {{ platform: string, arch: string, toolPrefix?: string }} Target the prefix names a cross-compiler */

/** @type {Target} */
export const THIS_COMPUTER = { platform: process.platform, arch: process.arch };

/** A Mac without Xcode's tools has a `g++` that only offers to install them. */
export const hasCompiler = () =>
  !failureOf(() => (process.platform === 'darwin' ? run('xcode-select', ['-p']) : run('g++', ['--version'])));

/**
 * @param {string} cwd holds the package's `binding` sources, and libtensorflow in `deps`
 * @param {Target} target
 */
export function compileBinding(cwd, { platform, toolPrefix = '' } = THIS_COMPUTER) {
  const { include_dir: headers, def_paths: exportLists } = createRequire(import.meta.url)('node-api-headers');
  const compile = ['-O2', '-std=c++17', '-shared', '-fPIC', '-DNAPI_VERSION=8', '-DBUILDING_NODE_EXTENSION'];
  const sources = [`-I${headers}`, '-Ideps/include', 'binding/tfjs_backend.cc', 'binding/tfjs_binding.cc'];
  /** @param {string[]} flags */
  const build = (...flags) => run(`${toolPrefix}g++`, [...compile, ...sources, ...flags, '-o', BINDING], { cwd });
  mkdirSync(join(cwd, dirname(BINDING)), { recursive: true });

  const libraries = ['-Ldeps/lib', '-ltensorflow', '-ltensorflow_framework'];
  if (platform === 'linux') return build(...libraries, '-Wl,-rpath,$ORIGIN/../../deps/lib');
  if (platform === 'darwin')
    return build(...libraries, '-Wl,-rpath,@loader_path/../../deps/lib', '-undefined', 'dynamic_lookup');
  // Windows looks for the library beside the binding.
  const dll = join(dirname(BINDING), 'tensorflow.dll');
  renameSync(join(cwd, 'deps', 'lib', 'tensorflow.dll'), join(cwd, dll));
  run(`${toolPrefix}dlltool`, ['-d', exportLists.node_api_def, '-l', 'deps/lib/node.a'], { cwd });
  return build(dll, 'deps/lib/node.a', '-static');
}
