// What is new is what has come since the analyst's last visit ended.
import type { Library } from '../db/library';
import { getSetting, setSetting } from '../db/settings';

/** After this long away, the analyst is back for a new visit. */
const AWAY_MS = 15 * 60_000;

/** Null during the first visit. */
export const lastLooked = (library: Library) => Number(getSetting(library, 'newSince')) || null;

/** `arriving` begins a visit however short the absence, and `caughtUp` says that nothing is new any more. */
export function noteLook(library: Library, look: 'arriving' | 'staying' | 'caughtUp', now = Date.now()): void {
  const before = Number(getSetting(library, 'lookedAt'));
  const since = look === 'caughtUp' ? now : look === 'arriving' || now - before > AWAY_MS ? before : 0;
  setSetting(library, 'lookedAt', String(now));
  if (since) setSetting(library, 'newSince', String(since));
}

/** After a restore, what was new when the backup was made is still new at the next visit. */
export const rewindVisit = (library: Library) => setSetting(library, 'lookedAt', String(lastLooked(library) ?? 0));
