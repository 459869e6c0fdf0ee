// What a package is built for, and where its parts come from.
import { realpathSync } from 'node:fs';
import { SYSTEM_32, fetchOfficialNode } from '../official-node.mjs';
import { inModules, root, say } from '../setup/shell.mjs';
import { join } from 'node:path';

/**
 * @typedef {object} Target
 * @property {NodeJS.Platform} platform
 * @property {NodeJS.Architecture} arch
 * @property {string} packages the folder that holds its lockfile and node_modules
 * @property {{ file: string, version: string }} node
 * @property {string} [visualC] the folder that holds Microsoft's runtime
 * @property {string} [electron] the folder that holds Electron, unless it could not be had
 */

/** Homebrew's and the distributions' builds load libraries from their own computer. */
const needsSharedLibraries = () =>
  Object.entries(process.config.variables).some(
    ([name, value]) => name.startsWith('node_shared') && String(value) === 'true',
  );

/**
 * Always the running version, for which the native packages were installed.
 * @param {string} scratch
 */
function portableNode(scratch) {
  if (!needsSharedLibraries()) return realpathSync(process.execPath);
  say('downloading the official Node, since this one would not start on another computer');
  return join(fetchOfficialNode(scratch, process.version), 'bin', 'node');
}

/**
 * @param {string} scratch
 * @returns {Target}
 */
export const thisSystem = (scratch) => ({
  platform: process.platform,
  arch: process.arch,
  packages: root,
  node: { file: portableNode(scratch), version: process.version },
  ...(process.platform === 'win32' && { visualC: SYSTEM_32 }),
  electron: inModules('electron', 'dist'),
});
