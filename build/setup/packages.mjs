import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inModules, npm, root, say } from './shell.mjs';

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

export function ensurePackages() {
  if (matchesLockfile()) return;
  say('installing npm packages');
  // The later steps fetch the binaries, because they have somewhere to turn when a download fails.
  npm(['ci', '--ignore-scripts', '--include=dev', '--include=optional']);
}
