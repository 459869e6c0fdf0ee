import { chunks } from '../../../shared/chunks';
import { setupSchema, type LastReport, type ReportSetup } from '../../../shared/reports';
import type { Library } from '../db/library';
import { tagIdsIn, withCurrentNames } from './query-identity';
import type { ReportIdentity, Series } from './series';

const MARKED_AT_ONCE = 500;
const MOST_LISTED = 10;

/** What one writing of a report held. */
export interface Run {
  /** Its period, in milliseconds since 1970. */
  from: number | null;
  at: number;
  /** All that matched, copies too, so that it can be written again as a briefing or as data. */
  articles: number[];
  stories: number;
}

/**
 * Quick however much the run held, so that it can share a transaction with putting the file in place.
 * `markReported` must follow. A run that held nothing leaves the last report as it is.
 */
export function recordRun(
  library: Library,
  report: ReportIdentity,
  series: Series,
  setup: ReportSetup,
  run: Run,
): void {
  const [savedKey, query] = 'savedKey' in report ? [report.savedKey, null] : [null, report.query.trim()];
  const { id = null, beganAt, beganAfter, upgradedThrough } = series;
  const seriesId = library.value<number>(
    `INSERT INTO report_series VALUES (?, ?, ?, ?, ?, ?, ?, ?)
     ON CONFLICT (id) DO UPDATE SET (query, tag_ids, ran_at) = (excluded.query, excluded.tag_ids, excluded.ran_at) RETURNING id`,
    [id, savedKey, query, tagIdsIn(library, query ?? ''), beganAt, beganAfter, upgradedThrough, run.at],
  );
  if (run.articles.length === 0) return;
  library.run('INSERT OR REPLACE INTO last_reports VALUES (?, ?, ?, ?, ?, 0, ?)', [
    seriesId,
    JSON.stringify(setup),
    run.from,
    run.at,
    run.stories,
    JSON.stringify(run.articles),
  ]);
}

/** Marks the articles of every run that is recorded and not yet marked, such as one that a kill cut short. */
export async function markReported(library: Library): Promise<void> {
  for (const series of library.column<number>('SELECT series_id FROM last_reports WHERE NOT copied')) {
    await library.writeInSlices(chunks(lastRun(library, [series])!.articles, MARKED_AT_ONCE), (keys) =>
      library.run(
        'INSERT OR IGNORE INTO reported_articles SELECT a.id, ? FROM json_each(?) CROSS JOIN articles a ON a.id = value',
        series,
        JSON.stringify(keys),
      ),
    );
    library.write(() => library.run('UPDATE last_reports SET copied = 1 WHERE series_id = ?', series));
  }
}

/** The last run, of any of these series, that held a story. */
export function lastRun(library: Library, series: number[]): Run | undefined {
  const [run] = library.rows<Omit<Run, 'articles'> & { articles: string }>(
    `SELECT period_from AS "from", written_at AS at, stories, articles FROM last_reports
     WHERE series_id IN (SELECT value FROM json_each(?)) ORDER BY written_at DESC LIMIT 1`,
    JSON.stringify(series),
  );
  return run && { ...run, articles: JSON.parse(run.articles) as number[] };
}

/** The reports that can be written again, newest first: all of them, or those of some series. */
export const listLastReports = (library: Library, series?: number[]): LastReport[] =>
  library
    .rows<Record<'query' | 'tagIds' | 'setup', string> & Record<'at' | 'stories', number> & { saved: string | null }>(
      `SELECT name AS saved, coalesce(r.query, s.query) AS query, tag_ids AS tagIds, l.setup, written_at AS at, stories
       FROM last_reports l JOIN report_series s ON s.id = series_id LEFT JOIN saved_reports r ON r.key = saved_key
       WHERE coalesce(r.query, s.query) IS NOT NULL AND (@series IS NULL OR s.id IN (SELECT value FROM json_each(@series)))
       ORDER BY written_at DESC LIMIT ${MOST_LISTED}`,
      { series: series ? JSON.stringify(series) : null },
    )
    .map(({ saved, query, tagIds, setup, at, stories }) => ({
      saved: saved ?? undefined,
      setup: { ...setupSchema.parse(JSON.parse(setup)), query: withCurrentNames(library, query, tagIds) },
      writtenAt: new Date(at).toISOString(),
      stories,
    }));
