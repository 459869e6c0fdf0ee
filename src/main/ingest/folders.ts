import { lstat, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { LIMITS } from '../../shared/limits';
import { Problem } from '../../shared/problem';
import { unreadable } from './bytes';

/** Hidden files, Office's lock files, and the pictures and scripts that a browser saves beside a page. */
const NOT_CONTENT = /^(\.|~\$|thumbs\.db$|desktop\.ini$)|_files$/i;

/** Every file in a folder and those below it, in order of name. Links are not followed. */
export async function filesIn(folder: string): Promise<string[]> {
  const files: string[] = [];
  async function walk(inside: string): Promise<void> {
    const entries = await readdir(inside, { withFileTypes: true }).catch((error: unknown) => {
      throw unreadable(inside, error);
    });
    for (const entry of entries.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))) {
      if (NOT_CONTENT.test(entry.name)) continue;
      const path = join(inside, entry.name);
      // Windows lists OneDrive's files as links, and only lstat tells them from real ones.
      const kind = entry.isSymbolicLink() ? await lstat(path).catch(() => entry) : entry;
      if (kind.isDirectory()) await walk(path);
      else if (kind.isFile() && files.push(path) > LIMITS.filesInFolder)
        throw new Problem('folderTooLarge', { folder, limit: LIMITS.filesInFolder });
    }
  }
  await walk(folder);
  return files;
}
