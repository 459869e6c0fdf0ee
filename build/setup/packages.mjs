import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SetupError, failureOf, inModules, npm, root, run, say } from './shell.mjs';
import { ensureSystemPackages } from './system.mjs';

/**
 * @param {string} file
 * @returns {Record<string, { version?: string, optional?: boolean, os?: string[] }>}
 */
const packagesIn = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).packages : {});

function matchesLockfile() {
  const installed = packagesIn(inModules('.package-lock.json'));
  return Object.entries(packagesIn(join(root, 'package-lock.json'))).every(
    ([path, { version, optional }]) =>
      path === '' || (path in installed ? installed[path]?.version === version : optional),
  );
}

const openSqlite = () => run(process.execPath, ['-e', 'new (require("better-sqlite3"))(":memory:")']);

export function ensurePackages() {
  if (!matchesLockfile()) {
    say('installing npm packages');
    // The later steps fetch the binaries, because they have somewhere to turn when a download fails.
    npm(['ci', '--ignore-scripts', '--include=dev', '--include=optional']);
  }
  if (failureOf(openSqlite) === undefined) return;
  say('preparing SQLite (about two minutes if it has to be compiled)');
  const prepare = () => failureOf(() => npm(['rebuild', 'better-sqlite3'])) ?? failureOf(openSqlite);
  let failure = prepare();
  if (failure && ensureSystemPackages(['python3', 'make', 'g++'])) failure = prepare();
  if (failure) {
    throw new SetupError(
      `${failure}\n\nbetter-sqlite3 needs either its download from github.com, or Python 3, make and a C++ compiler.`,
    );
  }
}
