import { SetupError, isOnPath, run } from './shell.mjs';

/** @param {string[]} args */
export function micromamba(args) {
  if (process.platform !== 'linux' || process.arch !== 'x64') {
    throw new SetupError('the conda-forge fallback exists only for Linux on x64');
  }
  if (!isOnPath('micromamba')) throw new SetupError('the conda-forge fallback needs micromamba on the PATH');
  return run('micromamba', args);
}

export const CONDA_FORGE = ['--override-channels', '-c', 'conda-forge'];
