import { once } from 'node:events';
import { createWriteStream } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import ExcelJS from 'exceljs';
import type { ExportedArticle } from '../../shared/articles';
import { Problem } from '../../shared/problem';
import type { ArticleTable } from './columns';

const MOST_ROWS = 2 ** 20 - 1;
const WIDTHS: Record<string, number> = {
  published: 25,
  title: 60,
  labels: 26,
  suggested: 26,
  url: 30,
  analyst_note: 30,
  body: 100,
};

/** Excel's own way to write what XML cannot hold. */
const escaped = (text: string) =>
  text.replaceAll(
    /_(?=x[\da-f]{4}_)|(?![\t\n])[\p{Cc}\uFFFE\uFFFF]/giu,
    (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
  );

/** Every cell is text, so none can run as a formula. */
export async function writeWorkbook(
  file: string,
  table: ArticleTable,
  batches: Iterable<ExportedArticle[]>,
  count: number,
): Promise<void> {
  if (count > MOST_ROWS) throw new Problem('tooManyRows', { limit: MOST_ROWS });
  const stream = createWriteStream(file, { flush: true });
  await once(stream, 'open');
  const closed = once(stream, 'close');
  closed.catch(() => {});
  try {
    const workbook = new ExcelJS.stream.xlsx.WorkbookWriter({ stream, useSharedStrings: true, useStyles: true });
    const sheet = workbook.addWorksheet('Tagwire', { views: [{ state: 'frozen', ySplit: 1 }] });
    sheet.columns = table.header().map((header) => ({ header, width: WIDTHS[header] ?? 14 }));
    sheet.getRow(1).font = { bold: true };
    for (const articles of batches) {
      for (const article of articles) sheet.addRow(table.row(article).map((cell) => escaped(cell) || null)).commit();
      await setImmediate();
    }
    await Promise.all([workbook.commit(), closed]);
  } finally {
    stream.destroy();
  }
}
