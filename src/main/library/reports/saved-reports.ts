import { setupSchema, type ReportSetup, type SavedReport } from '../../../shared/reports';
import type { Library } from '../db/library';
import { getSetting, setSetting } from '../db/settings';

/** When a briefing was written, and the newest article then. News that comes late is new, whatever its date. */
export interface ReportRun {
  at: number;
  newestArticle: number;
  /** The run that it counted from, so that the same report can be written again in another format. */
  previous?: Omit<ReportRun, 'previous'>;
}

const parsedRun = (json?: string | null) => (json ? (JSON.parse(json) as ReportRun) : undefined);

export const listReports = (library: Library): SavedReport[] =>
  library
    .rows<Record<'name' | 'query' | 'setup', string> & { last_run: string | null }>(
      'SELECT * FROM saved_reports ORDER BY name',
    )
    .map(({ name, query, setup, last_run: run }) => ({
      name,
      setup: setupSchema.parse({ ...(JSON.parse(setup) as object), query }),
      lastRunAt: run ? new Date(parsedRun(run)!.at).toISOString() : null,
    }));

export function saveReport(library: Library, name: string, { query, ...setup }: ReportSetup): void {
  library.run(
    'INSERT INTO saved_reports (name, query, setup) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET (query, setup) = (excluded.query, excluded.setup)',
    [name, query, JSON.stringify(setup)],
  );
}

export function deleteReport(library: Library, name: string): void {
  library.run('DELETE FROM saved_reports WHERE name = ?', name);
}

/** Each saved report counts from its own last run, and any other briefing from the last of all. */
export const lastRun = (library: Library, saved?: string) =>
  parsedRun(
    saved
      ? library.value('SELECT last_run FROM saved_reports WHERE name = ?', saved)
      : getSetting(library, 'lastReport'),
  );

export function recordRun(library: Library, run: ReportRun, saved?: string): void {
  setSetting(library, 'lastReport', JSON.stringify(run));
  library.run('UPDATE saved_reports SET last_run = ? WHERE name = ?', JSON.stringify(run), saved ?? null);
}
