// A library is for its owner alone, even in a folder that is open to others.
import { chmodSync, lstatSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const OWN_FILE =
  /^(library\.sqlite(-wal|-shm|-journal)?|(library|upgrade|reports|pipeline)\.lock|backup-order\.txt|needs-check|restoring\.part.*)$/;
/** The library's folders, with the names of what it keeps in each. The analyst may have had a folder of that name. */
const OWN_FOLDERS = new Map([
  ['models', /\.(tagwire|heldout)(\.\w+)?$/],
  ['backups', /^\d{8}T\d{9}Z-/],
  ['imports', /\.lock$/],
  ['cache', /./],
]);
const LEFT_BY_THE_SYSTEM = ['.DS_Store', 'Thumbs.db', 'desktop.ini'];

/** A file may have gone meanwhile or be another's, and some disks keep no permissions. None of that keeps a library shut. */
function ifPossible(action: () => void): void {
  try {
    action();
  } catch {}
}

const closeToOthers = (path: string) =>
  ifPossible(() => {
    const { mode } = statSync(path);
    if (mode & 0o077) chmodSync(path, mode & 0o7700);
  });

const namesIn = (folder: string) => readdirSync(folder).filter((name) => !LEFT_BY_THE_SYSTEM.includes(name));

function restrictFolder(folder: string, own: RegExp): void {
  const names = namesIn(folder);
  if (names.every((name) => own.test(name))) closeToOthers(folder);
  for (const path of names.filter((name) => own.test(name)).map((name) => join(folder, name))) {
    const entry = lstatSync(path, { throwIfNoEntry: false });
    if (entry?.isDirectory()) restrictFolder(path, /./);
    else if (entry?.isFile()) closeToOthers(path);
  }
}

/** Takes others' rights from all that is the library's. A folder that also holds other things stays as it is. */
export function restrictToOwner(folder: string): void {
  if (process.platform === 'win32') return;
  ifPossible(() => {
    const names = namesIn(folder);
    const isShared = names.some((name) => !OWN_FILE.test(name) && !OWN_FOLDERS.has(name));
    for (const name of names.filter((other) => OWN_FILE.test(other))) closeToOthers(join(folder, name));
    let holdsOtherThings = isShared;
    for (const [name, own] of OWN_FOLDERS)
      ifPossible(() => {
        // Made now, so that what is written there later is never open to others.
        if (isShared) mkdirSync(join(folder, name), { recursive: true, mode: 0o700 });
        restrictFolder(join(folder, name), own);
        holdsOtherThings ||= namesIn(join(folder, name)).some((inside) => !own.test(inside));
      });
    if (!holdsOtherThings) closeToOthers(folder);
  });
}

/** SQLite would make it readable by all, and gives its log the same permissions. One that exists is not opened, since closing it would drop this process's locks. */
export const createForOwner = (file: string) => ifPossible(() => writeFileSync(file, '', { flag: 'wx', mode: 0o600 }));
