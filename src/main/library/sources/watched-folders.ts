import type { Message } from '../../../shared/messages';
import type { WatchedFolder } from '../../../shared/sources';
import type { Library } from '../db/library';

const parsed = (json: string | null) => (json === null ? null : (JSON.parse(json) as Message));
const stored = (error?: Message) => (error ? JSON.stringify(error) : null);

export const listWatched = (library: Library): WatchedFolder[] =>
  library
    .rows<{ path: string; error: string | null }>('SELECT * FROM watched_folders ORDER BY path')
    .map(({ path, error }) => ({
      path,
      error: parsed(error),
      files: library.value<number>('SELECT count(*) FROM watched_files WHERE folder = ?', path)!,
      faults: library
        .rows<{ path: string; error: string }>(
          'SELECT path, error FROM watched_files WHERE folder = ? AND error IS NOT NULL',
          path,
        )
        .map((file) => ({ path: file.path, error: parsed(file.error)! })),
    }));

export function watchFolder(library: Library, path: string): void {
  library.run('INSERT OR IGNORE INTO watched_folders (path) VALUES (?)', path);
}

export function unwatchFolder(library: Library, path: string): void {
  library.run('DELETE FROM watched_folders WHERE path = ?', path);
}

/** Returns whether this is news. */
export const setFolderError = (library: Library, path: string, error?: Message) =>
  library.run('UPDATE watched_folders SET error = @error WHERE path = @path AND error IS NOT @error', {
    path,
    error: stored(error),
  }).changes > 0;

/** Each file's size and time of change when it was last read. */
export const fileStamps = (library: Library, folder: string) =>
  new Map(
    library
      .rows<Record<'path' | 'stamp', string>>('SELECT path, stamp FROM watched_files WHERE folder = ?', folder)
      .map(({ path, stamp }) => [path, stamp]),
  );

export function stampFile(library: Library, folder: string, path: string, stamp: string, error?: Message): void {
  const sql = 'INSERT OR REPLACE INTO watched_files SELECT path, ?, ?, ? FROM watched_folders WHERE path = ?';
  library.run(sql, path, stamp, stored(error), folder);
}

export function forgetFile(library: Library, folder: string, path: string): void {
  library.run('DELETE FROM watched_files WHERE folder = ? AND path = ?', folder, path);
}
