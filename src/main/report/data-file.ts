import { createWriteStream } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { toRecord, type ExportedArticle } from '../../shared/articles';
import type { DataFormat } from '../../shared/reports';
import { ArticleTable, COLUMN_NAMES } from './columns';
import { csvHeader, csvLines } from './csv';

type Batches = Iterable<ExportedArticle[]>;

function* asCsv(table: ArticleTable, batches: Batches) {
  yield csvHeader(table.header());
  for (const articles of batches) yield csvLines(articles.map((article) => table.row(article)));
}

function* asJsonLines(batches: Batches) {
  const lineOf = (article: ExportedArticle) =>
    `${JSON.stringify({ ...toRecord(article), tagDescriptions: article.descriptions })}\n`;
  for (const articles of batches) yield articles.map(lineOf).join('');
}

/** `batches` is called again if a cell turns out to need further columns. */
export async function writeArticles(file: string, format: DataFormat, batches: () => Batches, count: number) {
  const writeText = (text: Iterable<string>) =>
    pipeline([
      Readable.from(text),
      ...(format.endsWith('.gz') ? [createGzip()] : []),
      createWriteStream(file, { flush: true }),
    ]);
  if (format.startsWith('jsonl')) return writeText(asJsonLines(batches()));
  // On a sheet, the wide body would push the other columns out of sight.
  const table = new ArticleTable(
    format === 'xlsx' ? [...COLUMN_NAMES.filter((name) => name !== 'body'), 'body'] : COLUMN_NAMES,
  );
  do {
    if (format === 'xlsx') await (await import('./workbook')).writeWorkbook(file, table, batches(), count);
    else await writeText(asCsv(table, batches()));
  } while (table.hasOutgrownHeader);
}
