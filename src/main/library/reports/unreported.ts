import type { Library } from '../db/library';
import type { Condition } from '../search/conditions';
import { deadImports } from '../sources/import/running-imports';
import { DAY_MS, type Series } from './series';

/** How near in time a copy of a removed article must be, as when stories are grouped. Further off, it is a notice that recurs. */
const NEAR_MS = { sameSource: DAY_MS / 2, otherSource: 3 * DAY_MS };
/** A longer body is one story whenever it comes again. */
const LONG_BODY = 200;

/**
 * The articles that have arrived since a report began, and whose story none of its runs has held. Those of an import
 * that is still running wait for the next run, since they have no tags yet and may be taken back.
 */
export function unreportedBy(library: Library, series: Series[]): Condition {
  const ofReport = `series_id IN (${series.flatMap(({ id }) => id ?? []).join()})`;
  const beganAt = Math.min(...series.map((own) => own.beganAt));
  const beganAfter = Math.min(...series.map((own) => own.beganAfter));
  const upgradedThrough = Math.max(...series.map((own) => own.upgradedThrough ?? 0));
  const dead = library.value<string>(
    'SELECT group_concat(quote(value)) FROM json_each(?)',
    JSON.stringify(deadImports(library)),
  );
  const running = `SELECT id FROM running_imports WHERE id NOT IN (${dead ?? ''})`;

  const isMarked = (id: string) => `EXISTS (SELECT 1 FROM reported_articles WHERE article_id = ${id} AND ${ofReport})`;
  const repeatsRemoved = `EXISTS (
    SELECT 1 FROM reported_hashes removed WHERE hash IN (copy.story, copy.text_hash) AND ${ofReport}
    AND (body_length >= ${LONG_BODY} OR abs(time - coalesce(copy.published, copy.added_at))
      <= iif(removed.source_id = copy.source_id, ${NEAR_MS.sameSource}, ${NEAR_MS.otherSource})))`;
  // The article's own mark is the quickest to find, and settles most.
  return {
    test: `(a.added_at >= ${beganAt} OR +a.id > ${beganAfter})
      AND +a.id NOT IN (SELECT id FROM articles WHERE import_id IN (${running}))
      AND NOT (${isMarked('a.id')} OR EXISTS (
        SELECT 1 FROM articles copy WHERE copy.story = a.story
        AND (+copy.id <= ${upgradedThrough} OR ${isMarked('copy.id')} OR ${repeatsRemoved})))`,
  };
}
