import { basename } from 'node:path';
import type { DateOrder, Split } from '../../shared/articles';
import type { ImportResult } from '../../shared/contract';
import { Problem, causeOf, messageOf } from '../../shared/problem';
import { withFile } from '../ingest';
import { sampleNews } from '../ingest/sample';
import { Importer } from '../library/import/importer';
import { getSetting, timeZoneOf } from '../library/settings';
import { anyUnsettled } from '../library/suggestions';
import type { Context } from './context';
import type { JobControl } from './jobs';
import { locateModel, suggestTags } from './tagging';
import { checkedZone } from './time-zone';

type LeftOut = Pick<ImportResult, 'skipped' | 'unusedColumns'>;

/** The import stands whatever happens here, so a failure is only a note. */
async function tagArrivals(
  context: Context,
  control: JobControl,
  keys: number[],
): Promise<Pick<ImportResult, 'tagged' | 'notes'>> {
  const { library } = context;
  if (!getSetting(library, 'activeModel') || !anyUnsettled(library, keys)) return { tagged: 0, notes: [] };
  try {
    return { tagged: (await suggestTags(context, locateModel(library), control, keys)).tagged, notes: [] };
  } catch (error) {
    return { tagged: 0, notes: [{ code: 'importNotTagged', values: { cause: messageOf(error) } }] };
  }
}

function runImport(
  context: Context,
  split: Split | undefined,
  read: (importer: Importer, control: JobControl) => Promise<LeftOut[]>,
) {
  return context.jobs.run({ kind: 'import', phase: 'reading' }, async (control): Promise<ImportResult> => {
    const importer = new Importer(context.library);
    const leftOut = await read(importer, control).catch(async (error: unknown) => {
      await importer.undo();
      throw error;
    });
    const { touched, ...counts } = await importer
      .finish(split, (fraction) => control.report({ phase: 'saving', fraction }))
      .catch((error: unknown) => {
        throw new Problem('importIncomplete', { cause: causeOf(error) });
      });
    context.changed();
    const skipped = leftOut.flatMap((file) => file.skipped);
    const unusedColumns = [...new Set(leftOut.flatMap((file) => file.unusedColumns))];
    return { ...counts, skipped, unusedColumns, ...(await tagArrivals(context, control, touched)) };
  });
}

/** If any file cannot be read, none is imported. */
export function importFiles(
  context: Context,
  options: { files: string[]; split?: Split; timeZone?: string; dateOrder?: DateOrder },
) {
  const { files, split, dateOrder } = options;
  const zone = checkedZone(options.timeZone ?? timeZoneOf(context.library));
  return runImport(context, split, async (importer, { signal, report }) => {
    const leftOut: LeftOut[] = [];
    for (const [index, file] of files.entries()) {
      await withFile({ entry: context.readerEntry, file, signal, zone, dateOrder }, async (contents) => {
        const add = importer.openSource({ kind: 'file', name: basename(file).replace(/\.gz$/i, '') });
        let done = 0;
        for await (const articles of contents.batches) {
          add(articles);
          done += articles.length;
          report({ phase: 'reading', fraction: (index + done / contents.count) / files.length });
        }
        leftOut.push(contents);
      });
    }
    signal.throwIfAborted();
    return leftOut;
  });
}

export const importSample = (context: Context, language: 'en' | 'zh') =>
  runImport(context, undefined, async (importer) => {
    const { source, articles } = sampleNews(language, Date.now());
    importer.openSource({ kind: 'sample', name: source })(articles);
    return [];
  });
