import type { Library } from '../db/library';

export interface Source {
  kind: 'file' | 'feed' | 'sample';
  name: string;
}

/** A name means one source, whatever its kind, so that a feed's export finds its way back. */
export const findSource = (library: Library, name: string) =>
  library.value<number>('SELECT id FROM sources WHERE name = ?', name);

export const ensureSource = (library: Library, { kind, name }: Source): number =>
  findSource(library, name) ??
  Number(library.run('INSERT INTO sources (kind, name) VALUES (?, ?)', kind, name).lastInsertRowid);

export function dropEmptySources(library: Library): void {
  library.run(`DELETE FROM sources WHERE id NOT IN (SELECT source_id FROM feeds)
    AND NOT EXISTS (SELECT 1 FROM articles WHERE source_id = sources.id)`);
}
