import { stat } from 'node:fs/promises';
import type { Split } from '../../../shared/articles';
import {
  formatOf,
  type ImportResult,
  type Layout,
  type RememberedTable,
  type TableOptions,
} from '../../../shared/importing';
import { Problem, messageOf } from '../../../shared/problem';
import { filesIn } from '../../ingest/folders';
import type { ReadOptions } from '../../ingest/read-file';
import { sampleNews } from '../../ingest/sample';
import { hasChoices, identityOf, rolesShown } from '../../ingest/tables/recall';
import { explainFault } from '../../library/db/damage';
import { Importer } from '../../library/sources/import/importer';
import { prepare } from '../../library/sources/import/prepare';
import { listRememberedTables, rememberTable } from '../../library/sources/remembered-tables';
import { finishArrivals } from '../pipeline/arrivals';
import type { Context } from '../runtime/context';
import type { JobControl } from '../runtime/jobs';
import { batchesOf, readOptions, type Reader } from '../runtime/reader';

const SHOWN_AFTER_MS = 1000;

type LeftOut = Pick<ImportResult, 'skipped' | 'unusedColumns'>;

/** With no choice made, a table is read as the last one with its columns was. */
export const optionsOrRemembered = ({ library }: Context, choices: TableOptions): ReadOptions => ({
  ...readOptions(library, choices),
  remembered: hasChoices(choices) ? [] : listRememberedTables(library),
});

/** `accepted` is what the analyst saw in the preview. A script's options hold for its own run, but for naming the text. */
function rememberChoices(
  { library }: Context,
  file: string,
  layout: Layout,
  given: TableOptions,
  accepted?: TableOptions,
): RememberedTable[] {
  const { columns, tagSeparator } = given;
  const namesText = Object.values(columns ?? {}).some((role) => role === 'title' || role === 'body');
  if (!accepted && !namesText) return [];
  const table = identityOf(file, layout);
  // The 13th of a month settles the order of day and month for the 1st of the next.
  const earlier = listRememberedTables(library).find(
    ({ columnsKey, series }) => columnsKey === table.columnsKey && series === table.series,
  );
  const dateOrder = layout.dateOrder ?? earlier?.choices.dateOrder;
  const seen = { ...layout.recalled?.choices, ...accepted };
  const choices = accepted
    ? { ...seen, columns: rolesShown(layout, seen.columns), dateOrder }
    : { columns, tagSeparator };
  rememberTable(library, { ...table, choices });
  return [{ ...table, choices }];
}

export function runImport(
  context: Context,
  split: Split | undefined,
  read: (importer: Importer, control: JobControl) => Promise<LeftOut[]>,
) {
  return context.jobs.run({ kind: 'import', phase: 'reading' }, async (control): Promise<ImportResult> => {
    const importer = new Importer(context.library);
    const leftOut = await read(importer, control).catch(async (error: unknown) => {
      // On a full disk there may be no room to take them back.
      await importer.undo().catch((failure: unknown) => {
        if (!importer.hasArticles()) return;
        throw new Problem('importPartlyKept', { cause: messageOf(explainFault(context.library.folder, failure)) });
      });
      throw error;
    });
    // A large import's articles can be searched well before its tags have been saved.
    const showing = setTimeout(() => context.changed('articles'), SHOWN_AFTER_MS);
    const { touched, ...counts } = await importer
      .finish(split, (fraction) => control.report({ phase: 'saving', fraction }))
      .catch((error: unknown) => {
        throw new Problem('importIncomplete', { cause: messageOf(explainFault(context.library.folder, error)) });
      })
      .finally(() => clearTimeout(showing));
    context.changed();
    const skipped = leftOut.flatMap((file) => file.skipped);
    const unusedColumns = [...new Set(leftOut.flatMap((file) => file.unusedColumns))];
    return { ...counts, skipped, unusedColumns, ...(await finishArrivals(context, control, touched)) };
  });
}

export async function readInto(
  importer: Importer,
  reader: Reader,
  { file, options, isWatched }: { file: string; options: ReadOptions; isWatched?: boolean },
  onProgress: (fraction: number) => void,
): Promise<LeftOut & { layout?: Layout }> {
  const { source, count, layout } = await reader.open(file, options);
  const add = importer.openSource({ kind: 'file', name: source }, isWatched ? file : undefined);
  const skipped: LeftOut['skipped'] = [];
  let taken = 0;
  for await (const batch of batchesOf(reader)) {
    await add(batch.articles);
    taken += batch.articles.length;
    skipped.push(...batch.skipped);
    onProgress((taken + skipped.length) / (count || 1));
  }
  const [first] = skipped;
  // A saved feed may well be empty.
  if (taken === 0 && (first || layout))
    throw first
      ? new Problem('fileHasOnlyBadRows', { file, where: first.where, cause: first.reason })
      : new Problem('fileHasNoArticles', { file });
  return {
    layout,
    skipped,
    unusedColumns: layout?.columns.filter(({ role }) => role === 'ignore').map(({ name }) => name) ?? [],
  };
}

/** Whether a failure is that one file's, so that the others of its folder can go on. */
export const isFileFault = (error: unknown) =>
  error instanceof Problem && !['cancelled', 'readerStopped'].includes(error.detail.code);

async function expand(path: string): Promise<{ file: string; inFolder: boolean }[]> {
  if (!(await stat(path).catch(() => undefined))?.isDirectory()) return [{ file: path, inFolder: false }];
  const files = await filesIn(path);
  if (!files.some(formatOf)) throw new Problem('folderHasNoFiles', { folder: path });
  return files.map((file) => ({ file, inFolder: true }));
}

/** If a file that was named cannot be read, none is imported. One in a folder is only listed as skipped. */
export async function importFiles(
  context: Context,
  {
    files: paths,
    split,
    byFile,
    ...reading
  }: TableOptions & { files: string[]; split?: Split; byFile: Record<string, TableOptions> },
) {
  const plain = optionsOrRemembered(context, reading);
  return runImport(context, split, (importer, { signal, report }) =>
    context.readers.use(signal, async (reader) => {
      const files = (await Promise.all(paths.map(expand))).flat();
      const leftOut: LeftOut[] = [];
      // One preview may be accepted for several files, and its roles then hold for those with its columns.
      const byAcceptance = new Map<string, RememberedTable[]>();
      for (const [index, { file, inFolder }] of files.entries()) {
        const onProgress = (fraction: number) =>
          report({ phase: 'reading', fraction: (index + fraction) / files.length });
        const accepted = byFile[file];
        const own = accepted ? optionsOrRemembered(context, { ...reading, ...accepted }) : plain;
        const alike = byAcceptance.get(JSON.stringify(accepted)) ?? [];
        const options = { ...own, remembered: [...alike, ...(own.remembered ?? [])] };
        try {
          const { layout, ...rest } = await readInto(importer, reader, { file, options }, onProgress);
          leftOut.push(rest);
          const tables = layout ? rememberChoices(context, file, layout, reading, accepted) : [];
          if (accepted) byAcceptance.set(JSON.stringify(accepted), [...tables, ...alike]);
        } catch (error) {
          if (!inFolder || !isFileFault(error)) throw error;
          const reason = formatOf(file) ? messageOf(error) : { code: 'notSupported' as const };
          leftOut.push({ skipped: [{ where: file, reason }], unusedColumns: [] });
        }
      }
      signal.throwIfAborted();
      return leftOut;
    }),
  );
}

export const importText = (context: Context, text: string, source: string, split?: Split) =>
  runImport(context, split, (importer, { signal }) =>
    context.readers.use(signal, async (reader) => {
      await importer.openSource({ kind: 'file', name: source })((await reader.pasted(text)).articles);
      return [];
    }),
  );

export const importSample = (context: Context, language: 'en' | 'zh') =>
  runImport(context, undefined, async (importer) => {
    const { source, articles } = sampleNews(language, Date.now());
    await importer.openSource({ kind: 'sample', name: source })(articles.map(prepare));
    return [];
  });

export async function previewFile(context: Context, file: string, reading: TableOptions) {
  if ((await stat(file).catch(() => undefined))?.isDirectory()) return null;
  return context.readers.use(undefined, (reader) => reader.preview(file, optionsOrRemembered(context, reading)));
}
