import type { Library } from '../db/library';
import { DAY_MS } from './series';

/** A little over a year, so that a yearly report still counts from its last run. */
const KEPT_MS = 400 * DAY_MS;
const REMOVED_AT_ONCE = 500;

async function removeAll(library: Library, sql: string, value: number): Promise<void> {
  let isDone = false;
  const steps = { [Symbol.iterator]: () => ({ next: () => ({ done: isDone, value }) }) };
  await library.writeInSlices(steps, () => {
    isDone = library.run(sql, value).changes < REMOVED_AT_ONCE;
  });
}

/** Forgets deleted reports and unsaved queries that have long not run, and articles long removed. The plain report stays. */
export async function pruneReportHistory(library: Library, now = Date.now()): Promise<void> {
  // They lose their identity first, so that none can run again with half its marks.
  const abandoned = library.write(() =>
    library.column<number>(
      `UPDATE report_series SET saved_key = NULL, query = NULL WHERE ran_at < ? AND query IS NOT ''
       AND NOT EXISTS (SELECT 1 FROM saved_reports WHERE key = saved_key) RETURNING id`,
      now - KEPT_MS,
    ),
  );
  for (const series of abandoned) {
    await removeAll(
      library,
      `DELETE FROM reported_articles WHERE (article_id, series_id) IN (
         SELECT article_id, series_id FROM reported_articles WHERE series_id = ? LIMIT ${REMOVED_AT_ONCE})`,
      series,
    );
    library.write(() => library.run('DELETE FROM report_series WHERE id = ?', series));
  }
  // A hash stays while it holds back a late copy.
  await removeAll(
    library,
    `DELETE FROM reported_hashes WHERE (hash, series_id, time) IN (
       SELECT hash, series_id, time FROM reported_hashes WHERE removed_at < ?
       AND NOT EXISTS (SELECT 1 FROM articles WHERE story = hash OR text_hash = hash) LIMIT ${REMOVED_AT_ONCE})`,
    now - KEPT_MS,
  );
}
