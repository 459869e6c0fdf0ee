import { createWriteStream } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { toRecord, type Article } from '../../shared/articles';
import type { DataFormat } from '../../shared/reports';
import { COLUMNS } from './columns';
import { csvHeader, csvLines } from './csv';

type Batches = Iterable<Article[]>;

function* asCsv(batches: Batches) {
  yield csvHeader(Object.keys(COLUMNS));
  for (const articles of batches)
    yield csvLines(articles.map((article) => Object.values(COLUMNS).map((cell) => cell(article))));
}

function* asJsonLines(batches: Batches) {
  for (const articles of batches) yield articles.map((article) => `${JSON.stringify(toRecord(article))}\n`).join('');
}

export async function writeArticles(file: string, format: DataFormat, batches: Batches, count: number): Promise<void> {
  if (format === 'xlsx') return (await import('./workbook')).writeWorkbook(file, batches, count);
  const text = format.startsWith('csv') ? asCsv : asJsonLines;
  await pipeline([
    Readable.from(text(batches)),
    ...(format.endsWith('.gz') ? [createGzip()] : []),
    createWriteStream(file, { flush: true }),
  ]);
}
