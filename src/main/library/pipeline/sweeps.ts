import type { Library } from '../db/library';
import { sweepSql, type StageName } from './triggers';

export interface Sweep {
  stage: StageName;
  scope: string;
  /** The newest article that is still to be done. */
  cursor: number;
  revision: number;
}

/** Those with the furthest to go come first. */
export const listSweeps = (library: Library) => library.rows<Sweep>('SELECT * FROM sweeps ORDER BY cursor DESC');

/** A sweep with this scope ends after so many articles, and the analyst is not told of it. */
export const RECENT = { scope: 'recent', articles: 20_000 };

export function startSweep(library: Library, stage: StageName, scope = ''): void {
  library.run(sweepSql(stage, 'SELECT ? AS scope'), scope);
}

/** A sweep ends at cursor 0. One that has been sent back to the start meanwhile stays there. */
export function moveSweep(library: Library, { stage, scope, revision }: Sweep, cursor: number): void {
  const own = 'WHERE stage = ? AND scope = ? AND revision = ?';
  const end = scope === RECENT.scope ? library.value<number>('SELECT max(id) FROM articles')! - RECENT.articles : 0;
  if (cursor > Math.max(0, end)) library.run(`UPDATE sweeps SET cursor = ? ${own}`, cursor, stage, scope, revision);
  else library.run(`DELETE FROM sweeps ${own}`, stage, scope, revision);
}

export const articlesUpTo = (library: Library, cursor: number, limit: number) =>
  library.column<number>('SELECT id FROM articles WHERE id <= ? ORDER BY id DESC LIMIT ?', cursor, limit);
