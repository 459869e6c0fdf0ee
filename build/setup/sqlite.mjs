import { spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { SetupError, failureOf, nodeHeaders, npm, npmCommand, root, run, say } from './shell.mjs';
import { ensureSystemPackages } from './system.mjs';

// Its own script is run by name, since `npm rebuild` does nothing where npm 12 has not been told to allow it.
const BUILD = ['run', 'install'];

/** With this Node's own headers, the compiler needs no download, and cannot be given those of another Node. */
function buildOptions() {
  const headers = nodeHeaders();
  return {
    // In an installed copy, npm may have placed it above this package.
    cwd: dirname(createRequire(join(root, 'package.json')).resolve('better-sqlite3/package.json')),
    env: { ...process.env, ...(headers && { npm_config_nodedir: join(headers, '..', '..') }) },
  };
}

const failureToOpen = () =>
  failureOf(() => run(process.execPath, ['-e', 'new (require("better-sqlite3"))(":memory:")']));

/** After a failure in the background: installs the compiler if it is missing, or else finds out what went wrong. */
function buildAgain() {
  ensureSystemPackages(['python3', 'make', 'g++']);
  const failure = failureOf(() => npm(BUILD, buildOptions())) ?? failureToOpen();
  if (failure) {
    throw new SetupError(
      `${failure}\n\nbetter-sqlite3 needs either its download from github.com, or Python 3, make and a C++ compiler.`,
    );
  }
}

/**
 * Compiling SQLite keeps one core busy for minutes, so the other steps run meanwhile.
 * @param {() => void} otherSteps
 */
export async function ensureSqliteDuring(otherSteps) {
  if (!failureToOpen()) return otherSteps();
  say('preparing SQLite (about two minutes if it has to be compiled)');
  const build = spawn(...npmCommand(BUILD), { ...buildOptions(), stdio: 'ignore' });
  const ended = new Promise((resolve) => build.on('close', resolve).on('error', resolve));
  try {
    otherSteps();
  } finally {
    // Even if Electron is missing, since the command line works without it.
    await ended;
    if (failureToOpen()) buildAgain();
  }
}
