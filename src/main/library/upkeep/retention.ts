import type { Library } from '../db/library';
import { getSetting } from '../db/settings';

const DAY_MS = 86_400_000;

/** Old, and holding none of the analyst's work. A review is a decision too: that the article has no other tag. */
const EXPIRED = `coalesce(published, added_at) < ? AND reviewed_through IS NULL AND starred_at IS NULL AND note IS NULL
  AND NOT EXISTS (SELECT 1 FROM decisions WHERE article_id = articles.id)`;

export const retentionDays = (library: Library) => Number(getSetting(library, 'retentionDays')) || null;

/** Articles dated before this are not kept. */
export const keptFrom = (days: number | null) => (days ? Date.now() - days * DAY_MS : -Infinity);

export const expiredArticles = (library: Library, days: number) =>
  library.column<number>(`SELECT id FROM articles WHERE ${EXPIRED}`, keptFrom(days));

/** Each is looked at again as it goes, since the analyst may have starred it meanwhile. */
export async function removeExpired(library: Library, keys: number[]): Promise<number> {
  let removed = 0;
  await library.writeInSlices(keys, (key) => {
    removed += library.run(
      `DELETE FROM articles WHERE id = ? AND ${EXPIRED}`,
      key,
      keptFrom(retentionDays(library)),
    ).changes;
  });
  return removed;
}
