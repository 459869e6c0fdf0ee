import { writeFile } from 'node:fs/promises';
import {
  BRIEFING_FORMATS,
  DATA_FORMATS,
  isDataFormat,
  setupSchema,
  type Format,
  type ReportSetup,
} from '../../../shared/reports';
import type { Library } from '../../library/db/library';
import { listModels } from '../../library/models/models';
import { recordRun } from '../../library/reports/runs';
import { saveReport } from '../../library/reports/saved-reports';
import { modelCard } from '../../report/model-card';
import { comparisonCsv, qualityCsv } from '../../report/quality-csv';
import { writeWhole } from '../../report/write-whole';
import type { Context } from '../runtime/context';
import type { JobControl } from '../runtime/jobs';
import { withSharedProgress } from '../runtime/shared-progress';
import { requireFormat } from './formats';
import { toPdf } from './pdf';
import { asOnlyRun } from './run-lock';
import type { ReportRequest, Selected } from './selection';

/**
 * Whether an export is a run of its report, whose stories the next "since my last report" leaves out.
 * A few stories sent to a colleague, or a copy of the library as data, must not use up the morning's news.
 */
function countsAsRun({ keys, again, saved, save, period, query }: ReportRequest, format: Format): boolean {
  if (keys || again) return false;
  if (saved || save || period === 'sinceLast') return true;
  return period === 'all' && !query.trim() && !isDataFormat(format);
}

/** Selects the articles, and writes them straight to `file`. */
async function writeContents(
  context: Context,
  request: ReportRequest,
  { file, format }: { file: string; format: Format },
  control: JobControl,
): Promise<{ selected: Selected; articles: number }> {
  const { ask } = context.queries;
  if (isDataFormat(format))
    return withSharedProgress(control, 'writing', (progress) => ask.writeDataFile(request, { file, format }, progress));
  const { selected, contents } = await ask.renderBriefing(request, format === 'pdf' ? 'html' : format);
  control.signal.throwIfAborted();
  await writeFile(file, format === 'pdf' ? await toPdf(context, contents) : contents, { flush: true });
  return { selected, articles: selected.run.stories };
}

function record(library: Library, request: ReportRequest, { report, series, run }: Selected): void {
  const setup = setupSchema.parse(request);
  const identity = request.save ? { savedKey: saveReport(library, request.save, setup) } : report;
  recordRun(library, identity, series, setup, run);
}

/** The file, the saved set-up and the record of the run come into being together, or not at all. */
export function exportArticles(context: Context, file: string, request: ReportRequest) {
  const { library, jobs } = context;
  const format = requireFormat(file, [...BRIEFING_FORMATS, ...DATA_FORMATS]);
  const isRun = countsAsRun(request, format);
  return jobs.run({ kind: 'export', phase: 'writing' }, async (control) => {
    const write = () =>
      writeWhole(
        file,
        (partial) => writeContents(context, request, { file: partial, format }, control),
        (putInPlace, { selected }) => {
          control.signal.throwIfAborted();
          if (!isRun) return putInPlace();
          library.write(() => {
            record(library, request, selected);
            putInPlace();
          });
        },
      );
    await context.pipeline.finishBeforeReport(() => context.queries.ask.oldestCandidate(request), control);
    control.report({ phase: 'writing' });
    const { articles } = await (isRun ? asOnlyRun(library, control.signal, write) : write());
    return { file, articles };
  });
}

interface QualityExport extends Pick<ReportSetup, 'language'> {
  file: string;
  model?: string;
  other?: string;
  tailBelow?: number;
}

async function qualityContents(context: Context, { file, model, other, tailBelow, language }: QualityExport) {
  const { ask } = context.queries;
  const format = requireFormat(file, other ? ['csv'] : ['csv', 'pdf', 'html']);
  if (other) return comparisonCsv(await ask.compareModels(model, other, tailBelow));
  const quality = await ask.quality(model, tailBelow);
  if (format === 'csv') return qualityCsv(quality);
  const card = modelCard(
    quality,
    listModels(context.library).find(({ id }) => id === quality.evaluation.model),
    language,
  );
  return format === 'pdf' ? toPdf(context, card) : card;
}

export const exportQuality = (context: Context, request: QualityExport) =>
  context.jobs.run({ kind: 'export', phase: 'writing' }, async ({ signal }) => {
    const contents = await qualityContents(context, request);
    signal.throwIfAborted();
    await writeWhole(request.file, (partial) => writeFile(partial, contents, { flush: true }));
    return { file: request.file };
  });
