import { DateTime } from 'luxon';
import { Problem } from '../../../shared/problem';
import type { ReportSetup } from '../../../shared/reports';
import type { Library } from '../../library/db/library';
import { timeZoneOf } from '../../library/db/settings';
import { lastRun, listLastReports, type Run } from '../../library/reports/runs';
import { savedReportKey } from '../../library/reports/saved-reports';
import { seriesOf, type ReportIdentity, type Series } from '../../library/reports/series';
import { unreportedBy } from '../../library/reports/unreported';
import { search, type SearchOptions } from '../../library/search';

/** The contract says what these mean. */
export interface ReportRequest extends ReportSetup {
  keys?: number[];
  also?: number[];
  saved?: string;
  save?: string;
  again?: boolean;
}

/** What a report holds, and whose run it would be. */
export interface Selected {
  report: ReportIdentity;
  series: Series;
  run: Run;
}

function identityOf(library: Library, { query = '', saved, save }: Partial<ReportRequest>): ReportIdentity {
  if (save) return { savedKey: savedReportKey(library, save) };
  if (!saved) return { query };
  const savedKey = savedReportKey(library, saved);
  if (savedKey === undefined) throw new Problem('unknownReport', { name: saved });
  return { savedKey };
}

const idsOf = (series: Series[]) => series.flatMap(({ id }) => id ?? []);

export const lastReports = (library: Library, report?: Pick<Partial<ReportRequest>, 'query' | 'saved'>) =>
  listLastReports(library, report && idsOf(seriesOf(library, identityOf(library, report))));

/** The search that a request stands for, and the period that its heading names. */
export function searchFor(library: Library, request: ReportRequest) {
  const { query, period, keys, also, again, suggestions } = request;
  const now = DateTime.now().setZone(timeZoneOf(library));
  const report = identityOf(library, request);
  const series = seriesOf(library, report, now.toMillis());
  const whose = { report, series: series[0] };
  if (again) {
    const last = lastRun(library, idsOf(series));
    if (!last) throw new Problem('noLastReport');
    return { ...whose, query: '', options: { keys: last.articles }, from: last.from, at: last.at };
  }
  const from = {
    all: null,
    sinceLast: series[0].ranAt,
    today: now.startOf('day').toMillis(),
    day: now.minus({ days: 1 }).toMillis(),
    week: now.minus({ days: 7 }).toMillis(),
  }[period];
  const options: SearchOptions = {
    keys,
    also,
    tags: suggestions ? 'all' : 'confirmed',
    ...(period === 'sinceLast' ? { narrowedBy: unreportedBy(library, series) } : { since: from ?? undefined }),
  };
  return { ...whose, query, options, from, at: now.toMillis() };
}

export type ReportSearch = ReturnType<typeof searchFor>;

export function select(
  library: Library,
  { report, series, query, options, from, at }: ReportSearch,
  limit?: number,
): Selected {
  const stories = new Set<string>();
  const articles = search(library, query, { ...options, limit, storiesFound: stories });
  return { report, series, run: { from, at, articles, stories: stories.size } };
}

/** The lowest key of an article that the report could hold, whatever tags that turns out to have. */
export function oldestCandidate(library: Library, request: ReportRequest): number {
  if (request.period === 'all' && !request.keys && !request.again) return 0;
  return search(library, '', searchFor(library, request).options).reduce((a, b) => Math.min(a, b), Infinity);
}
