import type { reportCalls } from '../../../shared/contract/reports';
import type { HandlersOf } from '../../../shared/serve';
import { deleteReport, listReports, saveReport } from '../../library/reports/saved-reports';
import { announcing } from '../runtime/announcing';
import type { Context } from '../runtime/context';
import { exportArticles } from './exporting';
import { noteHandlers } from './notes/handlers';
import { lastReports } from './selection';

const PREVIEW_ENTRIES = 150;

export function reportHandlers(context: Context): HandlersOf<typeof reportCalls> {
  const { library, history, queries } = context;
  const changing = announcing(context);
  return {
    ...noteHandlers(context),
    exportArticles: changing(({ file, ...request }) => exportArticles(context, file, request)),
    previewReport: (request) => queries.ask.previewBriefing(request, PREVIEW_ENTRIES),
    lastReports: ({ of }) => lastReports(library, of),
    savedReports: () => listReports(library),
    saveReport: changing(({ name, ...setup }) =>
      history.record({ kind: 'report' }, () => void saveReport(library, name, setup)),
    ),
    deleteReport: changing(({ name }) => history.record({ kind: 'report' }, () => deleteReport(library, name))),
  };
}
