// Which imports are running, in any process. Each has a row, and holds a lock that goes when its process dies.
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Library } from '../../db/library';
import { tryLock } from '../../db/locks';

export interface RunningImport {
  id: string;
  end(): void;
}

const lockFile = (library: Library, id: string) => join(library.folder, 'imports', `${id}.lock`);

function removeLockFile(file: string): void {
  try {
    rmSync(file, { force: true });
  } catch {
    // Windows refuses while another process is looking at it. The file is empty, and never used again.
  }
}

function isDead(library: Library, id: string): boolean {
  const file = lockFile(library, id);
  if (!existsSync(file)) return true;
  // Shared, or two who look at once would each take the other for the import.
  const lock = tryLock(file, 'shared');
  lock?.release();
  return lock !== undefined;
}

/** The imports that still have a row, though their process has died. This only reads. */
export const deadImports = (library: Library) =>
  library.column<string>('SELECT id FROM running_imports').filter((id) => isDead(library, id));

/** Their articles stay, and running such an import again completes it. */
export function forgetDeadImports(library: Library): void {
  for (const id of deadImports(library)) {
    library.run('DELETE FROM running_imports WHERE id = ?', id);
    removeLockFile(lockFile(library, id));
  }
}

export function beginImport(library: Library): RunningImport {
  forgetDeadImports(library);
  const id = randomUUID();
  const file = lockFile(library, id);
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  // The lock comes before the row, so that a running import never looks dead. Nobody else knows its name yet.
  const lock = tryLock(file)!;
  function unlock() {
    lock.release();
    removeLockFile(file);
  }
  try {
    library.run('INSERT INTO running_imports (id) VALUES (?)', id);
  } catch (error) {
    unlock();
    throw error;
  }
  return {
    id,
    end() {
      try {
        library.run('DELETE FROM running_imports WHERE id = ?', id);
      } finally {
        unlock();
      }
    },
  };
}
