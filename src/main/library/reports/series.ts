// A series is the runs of one report: of a saved report, or of a query that is not saved.
import type { Library } from '../db/library';
import { newestArticle } from '../triage/articles';
import { queryIdentity, withCurrentNames } from './query-identity';

export const DAY_MS = 86_400_000;
/** In format 3, all unsaved queries shared one mark. A query first run this soon after it may have set it. */
const SHARED_MARK_MS = 35 * DAY_MS;

/** The columns of `report_series` say what these mean. */
export interface Series {
  /** Absent until its first run is recorded. */
  id?: number;
  beganAt: number;
  beganAfter: number;
  upgradedThrough: number | null;
  ranAt: number;
}

/** A saved report with no key is one that is about to be saved. */
export type ReportIdentity = { savedKey: string | undefined } | { query: string };

const SERIES = `SELECT id, query, tag_ids AS tagIds, began_at AS beganAt, began_after AS beganAfter,
  upgraded_through AS upgradedThrough, ran_at AS ranAt FROM report_series`;

function storedSeries(library: Library, report: ReportIdentity): Series[] {
  if ('savedKey' in report) return library.rows(`${SERIES} WHERE saved_key = ?`, report.savedKey ?? null);
  const wanted = queryIdentity(library, report.query);
  return library
    .rows<Series & Record<'query' | 'tagIds', string>>(`${SERIES} WHERE query IS NOT NULL ORDER BY ran_at DESC`)
    .filter(({ query, tagIds }) => queryIdentity(library, withCurrentNames(library, query, tagIds)) === wanted);
}

function newSeries(library: Library, report: ReportIdentity, now: number): Series {
  const [mark] = library.rows<Series>(
    `${SERIES} WHERE query = '' AND upgraded_through IS NOT NULL AND began_at > ?`,
    now - SHARED_MARK_MS,
  );
  if (mark && 'query' in report) return { ...mark, id: undefined, ranAt: mark.beganAt };
  return { beganAt: now - DAY_MS, beganAfter: newestArticle(library), upgradedThrough: null, ranAt: now - DAY_MS };
}

/** The one that ran last comes first. There are several once a merge of tags has made two queries the same. */
export function seriesOf(library: Library, report: ReportIdentity, now = Date.now()): [Series, ...Series[]] {
  const [latest = newSeries(library, report, now), ...others] = storedSeries(library, report);
  return [latest, ...others];
}
