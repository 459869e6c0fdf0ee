import { createWriteStream } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { toRecord, type Article } from '../../shared/articles';
import { COLUMNS } from './columns';
import { csvHeader, csvLines } from './csv';
import { writeWhole } from './write-whole';

type Batches = Iterable<Article[]>;

function* asCsv(batches: Batches) {
  yield csvHeader(Object.keys(COLUMNS));
  for (const articles of batches)
    yield csvLines(articles.map((article) => Object.values(COLUMNS).map((cell) => cell(article))));
}

function* asJsonLines(batches: Batches) {
  for (const articles of batches) yield articles.map((article) => `${JSON.stringify(toRecord(article))}\n`).join('');
}

/** What writes articles in the format that the file's extension names, if it names one. */
export function dataWriterFor(file: string): ((batches: Batches, count: number) => Promise<void>) | undefined {
  if (/\.xlsx$/i.test(file))
    return (batches, count) =>
      writeWhole(file, async (partial) => (await import('./workbook')).writeWorkbook(partial, batches, count));
  const [, extension, gzipped] = /\.(csv|jsonl|ndjson)(\.gz)?$/.exec(file.toLowerCase()) ?? [];
  if (!extension) return undefined;
  const text = extension === 'csv' ? asCsv : asJsonLines;
  return (batches) =>
    writeWhole(file, (partial) =>
      pipeline([
        Readable.from(text(batches)),
        ...(gzipped ? [createGzip()] : []),
        createWriteStream(partial, { flush: true }),
      ]),
    );
}
