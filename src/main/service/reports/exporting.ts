import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { chunks } from '../../../shared/chunks';
import { Problem, causeOf } from '../../../shared/problem';
import { BRIEFING_FORMATS, DATA_FORMATS, type ReportSetup } from '../../../shared/reports';
import { getArticles } from '../../library/triage/articles';
import { listModels } from '../../library/models/models';
import { recordRun } from '../../library/reports/saved-reports';
import { search } from '../../library/search';
import { dataWriterFor } from '../../report/data-file';
import { modelCard } from '../../report/model-card';
import { comparisonCsv, qualityCsv } from '../../report/quality-csv';
import { writeWhole } from '../../report/write-whole';
import { narrowingOf, type ReportRequest } from './briefings';
import type { Context } from '../runtime/context';
import type { JobControl } from '../runtime/jobs';

const BATCH = 250;

const extensionOf = (file: string) =>
  extname(file)
    .slice(1)
    .toLowerCase()
    .replace(/^htm$/, 'html')
    .replace(/^markdown$/, 'md');

const unsupported = (file: string, formats: readonly string[]) =>
  new Problem('formatUnsupported', { file, extensions: `.${formats.join(', .')}` });

async function toPdf({ host }: Context, html: string | Uint8Array): Promise<Buffer> {
  const folder = await mkdtemp(join(tmpdir(), 'tagwire-print-'));
  const [htmlFile, pdfFile] = [join(folder, 'report.html'), join(folder, 'report.pdf')];
  try {
    await writeFile(htmlFile, html);
    await host.printPdf(htmlFile, pdfFile);
    return await readFile(pdfFile);
  } catch (error) {
    throw new Problem('pdfFailed', { cause: causeOf(error) });
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function writeData(
  { library }: Context,
  file: string,
  request: ReportRequest,
  { signal, report }: JobControl,
): Promise<number> {
  const write = dataWriterFor(file);
  if (!write) throw unsupported(file, [...BRIEFING_FORMATS, ...DATA_FORMATS]);
  const { options, run } = narrowingOf(library, request);
  const keys = search(library, request.query, options);
  function* batches() {
    for (const [index, batch] of chunks(keys, BATCH).entries()) {
      signal.throwIfAborted();
      report({ phase: 'writing', fraction: (index * BATCH) / keys.length });
      yield getArticles(library, batch).map((article) => ({
        ...article,
        ...(!request.suggestions && { suggested: [] }),
        ...(!request.notes && { note: '' }),
      }));
    }
  }
  await write(batches(), keys.length);
  if (request.period === 'sinceLast' && !request.keys) recordRun(library, run, request.saved);
  return keys.length;
}

export const exportArticles = (context: Context, file: string, request: ReportRequest) =>
  context.jobs.run({ kind: 'export', phase: 'writing' }, async (control) => {
    const format = BRIEFING_FORMATS.find((known) => known === extensionOf(file));
    if (!format) return { file, articles: await writeData(context, file, request, control) };
    const { run, stories, contents } = await context.queries.ask.renderBriefing(
      request,
      format === 'pdf' ? 'html' : format,
    );
    const bytes = format === 'pdf' ? await toPdf(context, contents) : contents;
    control.signal.throwIfAborted();
    await writeWhole(file, (partial) => writeFile(partial, bytes, { flush: true }));
    // A few stories sent to a colleague must not use up the morning's news.
    const { keys, query, period, saved } = request;
    if (!keys && (saved || period === 'sinceLast' || (period === 'all' && !query)))
      recordRun(context.library, run, saved);
    return { file, articles: stories };
  });

interface QualityExport extends Pick<ReportSetup, 'language'> {
  file: string;
  model?: string;
  other?: string;
  tailBelow?: number;
}

async function qualityContents(context: Context, { file, model, other, tailBelow, language }: QualityExport) {
  const [{ ask }, format] = [context.queries, extensionOf(file)];
  const formats = other ? ['csv'] : ['csv', 'pdf', 'html'];
  if (!formats.includes(format)) throw unsupported(file, formats);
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
  context.jobs.run({ kind: 'export', phase: 'writing' }, async () => {
    const contents = await qualityContents(context, request);
    await writeWhole(request.file, (partial) => writeFile(partial, contents, { flush: true }));
    return { file: request.file };
  });
