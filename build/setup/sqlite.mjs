import { spawn } from 'node:child_process';
import { SetupError, failureOf, npm, npmCommand, root, run, say } from './shell.mjs';
import { ensureSystemPackages } from './system.mjs';

const REBUILD = ['rebuild', 'better-sqlite3'];

const failureToOpen = () =>
  failureOf(() => run(process.execPath, ['-e', 'new (require("better-sqlite3"))(":memory:")']));

/** After a failure in the background: installs the compiler if it is missing, or else finds out what went wrong. */
function rebuildAgain() {
  ensureSystemPackages(['python3', 'make', 'g++']);
  const failure = failureOf(() => npm(REBUILD)) ?? failureToOpen();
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
  const rebuild = spawn(...npmCommand(REBUILD), { cwd: root, stdio: 'ignore' });
  const ended = new Promise((resolve) => rebuild.on('close', resolve).on('error', resolve));
  try {
    otherSteps();
  } finally {
    // Even if Electron is missing, since the command line works without it.
    await ended;
    if (failureToOpen()) rebuildAgain();
  }
}
