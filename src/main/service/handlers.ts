import type { libraryCalls } from '../../shared/contract';
import type { HandlersOf } from '../../shared/serve';
import { deleteReport, listReports, saveReport } from '../library/search/saved';
import { setSetting } from '../library/db/settings';
import type { Context } from './runtime/context';
import { exportArticles } from './reports/exporting';
import { checkedZone } from './runtime/time-zone';
import { upkeepHandlers } from './upkeep/upkeep';
import { announcing } from './runtime/announcing';
import { modelHandlers } from './models/handlers';
import { sourceHandlers } from './sources/handlers';
import { triageHandlers } from './triage/handlers';

const PREVIEW_ENTRIES = 150;

export function handlers(context: Context): HandlersOf<typeof libraryCalls> {
  const { library, history, jobs, queries } = context;
  const changing = announcing(context);
  return {
    ...sourceHandlers(context),
    ...triageHandlers(context),
    ...modelHandlers(context),
    ...upkeepHandlers(context),

    exportArticles: changing(({ file, ...request }) => exportArticles(context, file, request)),
    previewReport: (request) => queries.ask.briefing(request, PREVIEW_ENTRIES),
    savedReports: () => listReports(library),
    saveReport: changing(({ name, ...setup }) =>
      history.record({ kind: 'report' }, () => saveReport(library, name, setup)),
    ),
    deleteReport: changing(({ name }) => history.record({ kind: 'report' }, () => deleteReport(library, name))),

    overview: () => queries.ask.overview(),
    setTimeZone: changing(({ zone }) => setSetting(library, 'timeZone', checkedZone(zone))),
    jobs: () => jobs.list(),
    cancel: ({ kind }) => jobs.cancel(kind),
  };
}
