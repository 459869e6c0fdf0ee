import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import type { Article } from '../../shared/articles';
import { Problem, causeOf } from '../../shared/problem';
import { csv, jsonLines, type Format } from './formats';

const FORMATS: Record<string, Format> = { '.csv': csv, '.jsonl': jsonLines, '.ndjson': jsonLines };

/** Writes articles in the format that the extension names. The file appears whole or not at all. */
export async function writeDataFile(file: string, batches: Iterable<Article[]>): Promise<void> {
  const [, extension = '', gzipped] = /(\.\w+?)(\.gz)?$/.exec(file.toLowerCase()) ?? [];
  const format = FORMATS[extension];
  if (!format) throw new Problem('fileUnsupported', { file, extensions: Object.keys(FORMATS).join(', ') });

  function* text({ header, rows }: Format) {
    yield header;
    for (const articles of batches) yield rows(articles);
  }

  const partial = `${file}.${process.pid}.part`;
  try {
    await pipeline([
      Readable.from(text(format)),
      ...(gzipped ? [createGzip()] : []),
      createWriteStream(partial, { flush: true }),
    ]);
    await rename(partial, file);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    throw error instanceof Problem
      ? error
      : new Problem('fileUnwritable', { file, cause: causeOf(error).replace(partial, file) });
  }
}
