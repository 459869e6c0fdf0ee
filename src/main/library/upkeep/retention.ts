import { chunks } from '../../../shared/chunks';
import type { Library } from '../db/library';
import { getSetting } from '../db/settings';
import { HOLDERS } from '../sources/import/holds';
import { IS_LISTED, IS_UNTOUCHED, REMOVED_TOGETHER } from '../sources/import/removal';
import { rememberRemovedItems } from '../sources/import/removed-items';
import { deadImports } from '../sources/import/running-imports';

const DAY_MS = 86_400_000;

const IS_ALIVE = 'r.id NOT IN (SELECT value FROM json_each(@dead))';

/** Old, and not part of a running import, whose tags, notes and dates are saved only at its end. */
const EXPIRED = `coalesce(published, added_at) < @keptFrom AND ${IS_UNTOUCHED}
  AND NOT EXISTS (SELECT 1 FROM running_imports r WHERE r.id = articles.import_id AND ${IS_ALIVE})
  AND NOT EXISTS (${HOLDERS} WHERE ${IS_ALIVE})`;

export const retentionDays = (library: Library) => Number(getSetting(library, 'retentionDays')) || null;

/** Articles dated before this are not kept. */
export const keptFrom = (days: number | null) => (days ? Date.now() - days * DAY_MS : -Infinity);

export const expiredArticles = (library: Library, days: number) =>
  library.column<number>(`SELECT id FROM articles WHERE ${EXPIRED}`, {
    keptFrom: keptFrom(days),
    dead: JSON.stringify(deadImports(library)),
  });

/** Each is looked at again as it goes, since the analyst may have starred it meanwhile, or an import come to it. */
export async function removeExpired(library: Library, keys: number[]): Promise<number> {
  const dead = JSON.stringify(deadImports(library));
  let removed = 0;
  await library.writeInSlices(chunks(keys, REMOVED_TOGETHER), (some) => {
    const values = { keys: JSON.stringify(some), dead, keptFrom: keptFrom(retentionDays(library)) };
    const expired = library.column<number>(
      `SELECT id FROM articles NOT INDEXED WHERE ${IS_LISTED} AND ${EXPIRED}`,
      values,
    );
    rememberRemovedItems(library, expired);
    removed += library.run(`DELETE FROM articles WHERE ${IS_LISTED}`, { keys: JSON.stringify(expired) }).changes;
  });
  return removed;
}
