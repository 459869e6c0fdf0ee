// One file for all of Tagwire's processes. Each line is one append, so theirs do not mix, and a crash loses none.
import { appendFileSync, mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import logger from 'electron-log/node.js';
import { LOG_FILE } from '../data-folders';

const MOST_BYTES = 2 ** 20;
const OLD_FILES_KEPT = 4;
const OLD_FILE = /^tagwire-\d+T\d+Z-\d+\.log$/;
const FOLDER = dirname(LOG_FILE);

/** Under a name of its own, so that two processes that rotate at once do not overwrite each other's. */
function rotate(): void {
  const stamp = new Date().toISOString().replaceAll(/[-:.]/g, '');
  try {
    renameSync(LOG_FILE, join(FOLDER, `tagwire-${stamp}-${process.pid}.log`));
    const old = readdirSync(FOLDER).filter((name) => OLD_FILE.test(name));
    for (const name of old.sort().slice(0, -OLD_FILES_KEPT)) rmSync(join(FOLDER, name), { force: true });
  } catch {}
}

const { file, console: terminal } = logger.transports;
// It would also print its own failures there, among a command's results.
terminal.writeFn = () => {};
terminal.level = false;
file.setAppName('Tagwire');
file.resolvePathFn = () => LOG_FILE;
file.format = '{iso} {level} {text}';
file.maxSize = MOST_BYTES;
file.archiveLogFn = rotate;
file.writeOptions = { flag: 'a', mode: 0o600, encoding: 'utf8' };

export function createLogFile(): void {
  mkdirSync(FOLDER, { recursive: true, mode: 0o700 });
  appendFileSync(LOG_FILE, '', { mode: 0o600 });
}

export function appendLine(level: 'info' | 'error', line: string): void {
  // Left to the logger, the folder would be open to all, and one failure to make it would end logging for good.
  createLogFile();
  // The size that it remembers leaves out what other processes have written.
  (file.getFile() as unknown as { reset(): void }).reset();
  logger[level](line);
}
