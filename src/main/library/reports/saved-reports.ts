import { randomUUID } from 'node:crypto';
import { setupSchema, type ReportSetup, type SavedReport } from '../../../shared/reports';
import type { Library } from '../db/library';

export const listReports = (library: Library): SavedReport[] =>
  library
    .rows<Record<'name' | 'query' | 'setup', string> & { ranAt: number | null }>(
      `SELECT name, r.query, setup, ran_at AS ranAt
       FROM saved_reports r LEFT JOIN report_series ON saved_key = key ORDER BY name`,
    )
    .map(({ name, query, setup, ranAt }) => ({
      name,
      setup: setupSchema.parse({ ...(JSON.parse(setup) as object), query }),
      lastRunAt: ranAt === null ? null : new Date(ranAt).toISOString(),
    }));

export const savedReportKey = (library: Library, name: string) =>
  library.value<string>('SELECT key FROM saved_reports WHERE name = ?', name);

/** Returns its key. A report that is saved again keeps its key, and with it what it has reported. */
export const saveReport = (library: Library, name: string, { query, ...setup }: ReportSetup) =>
  library.value<string>(
    `INSERT INTO saved_reports VALUES (?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET (query, setup) = (excluded.query, excluded.setup) RETURNING key`,
    [name, query, JSON.stringify(setup), randomUUID()],
  )!;

export function deleteReport(library: Library, name: string): void {
  library.run('DELETE FROM saved_reports WHERE name = ?', name);
}
