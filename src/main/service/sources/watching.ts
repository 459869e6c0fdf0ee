import { stat } from 'node:fs/promises';
import { formatOf, type ImportResult } from '../../../shared/importing';
import type { Message } from '../../../shared/messages';
import { messageOf } from '../../../shared/problem';
import { filesIn } from '../../ingest/folders';
import { fileStamps, forgetFile, listWatched, setFolderError, stampFile } from '../../library/sources/watched-folders';
import type { Context } from '../runtime/context';
import { isFileFault, optionsOrRemembered, readInto, runImport } from './importing';

/** A file that changed more recently may still be being written. */
const SETTLE_MS = 2000;

interface Change {
  folder: string;
  file: string;
  stamp: string;
  error?: Message;
}

async function changesIn({ library }: Context, folder: string): Promise<Change[]> {
  const known = fileStamps(library, folder);
  const files = new Set((await filesIn(folder)).filter(formatOf));
  for (const file of known.keys()) if (!files.has(file)) forgetFile(library, folder, file);
  const changes: Change[] = [];
  for (const file of files) {
    const facts = await stat(file).catch(() => undefined);
    const stamp = `${facts?.size} ${facts?.mtimeMs}`;
    if (facts && known.get(file) !== stamp && Math.abs(Date.now() - facts.mtimeMs) > SETTLE_MS)
      changes.push({ folder, file, stamp });
  }
  return changes;
}

/** Imports what is new or changed in the watched folders. Looking, unlike listening, also works on a network drive. */
export async function scanFolders(context: Context): Promise<ImportResult | null> {
  const { library } = context;
  const changes: Change[] = [];
  for (const { path } of listWatched(library)) {
    const found = await changesIn(context, path).catch(messageOf);
    if (Array.isArray(found)) changes.push(...found);
    if (setFolderError(library, path, Array.isArray(found) ? undefined : found)) context.changed();
  }
  if (changes.length === 0) return null;

  const options = optionsOrRemembered(context, {});
  const result = await runImport(context, undefined, (importer, { signal, report }) =>
    context.readers.use(signal, async (reader) => {
      for (const [index, change] of changes.entries()) {
        const onProgress = (fraction: number) =>
          report({ phase: 'reading', fraction: (index + fraction) / changes.length });
        try {
          const { skipped } = await readInto(
            importer,
            reader,
            { file: change.file, options, isWatched: true },
            onProgress,
          );
          const [first] = skipped;
          if (first)
            change.error = {
              code: 'rowsSkipped',
              values: { count: skipped.length, where: first.where, cause: first.reason },
            };
        } catch (error) {
          if (!isFileFault(error)) throw error;
          change.error = messageOf(error);
        }
      }
      return [
        {
          skipped: changes.flatMap(({ file, error }) => (error ? { where: file, reason: error } : [])),
          unusedColumns: [],
        },
      ];
    }),
  );
  library.write(() =>
    changes.forEach(({ folder, file, stamp, error }) => stampFile(library, folder, file, stamp, error)),
  );
  context.changed();
  return result;
}
