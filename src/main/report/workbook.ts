import { once } from 'node:events';
import { createWriteStream } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import ExcelJS from 'exceljs';
import type { Article } from '../../shared/articles';
import { Problem } from '../../shared/problem';
import { COLUMNS } from './columns';

const MOST_ROWS = 2 ** 20 - 1;
/** Excel takes 32,767 characters a cell, where an emoji counts twice, so a longer body goes on in the cells after it. */
const BODY_PIECE = /[^]{1,16000}/gu;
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
export async function writeWorkbook(file: string, batches: Iterable<Article[]>, count: number): Promise<void> {
  if (count > MOST_ROWS) throw new Problem('tooManyRows', { limit: MOST_ROWS });
  const stream = createWriteStream(file, { flush: true });
  await once(stream, 'open');
  const closed = once(stream, 'close');
  closed.catch(() => {});
  try {
    const workbook = new ExcelJS.stream.xlsx.WorkbookWriter({ stream, useSharedStrings: true, useStyles: true });
    const sheet = workbook.addWorksheet('Tagwire', { views: [{ state: 'frozen', ySplit: 1 }] });
    const { body, ...others } = COLUMNS;
    sheet.columns = [...Object.keys(others), 'body'].map((header) => ({ header, width: WIDTHS[header] ?? 14 }));
    sheet.getRow(1).font = { bold: true };
    for (const articles of batches) {
      for (const article of articles) {
        const cells = [
          ...Object.values(others).map((cell) => cell(article)),
          ...(body(article).match(BODY_PIECE) ?? []),
        ];
        sheet.addRow(cells.map((cell) => escaped(cell) || null)).commit();
      }
      await setImmediate();
    }
    await Promise.all([workbook.commit(), closed]);
  } finally {
    stream.destroy();
  }
}
