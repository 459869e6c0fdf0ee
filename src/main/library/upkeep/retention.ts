import type { Library } from '../db/library';
import { getSetting } from '../db/settings';
import { HOLDERS } from '../sources/import/holds';
import { IS_UNTOUCHED } from '../sources/import/removal';
import { rememberRemovedItem } from '../sources/import/removed-items';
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
  await library.writeInSlices(keys, (key) => {
    const values = { key, dead, keptFrom: keptFrom(retentionDays(library)) };
    if (!library.value(`SELECT 1 FROM articles WHERE id = @key AND ${EXPIRED}`, values)) return;
    rememberRemovedItem(library, key);
    removed += library.run('DELETE FROM articles WHERE id = ?', key).changes;
  });
  return removed;
}
