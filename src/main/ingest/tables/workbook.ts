import { basename } from 'node:path';
import ExcelJS from 'exceljs';
import type { TableOptions } from '../../../shared/importing';
import { Problem } from '../../../shared/problem';
import { checkArchive } from '../archive';
import { MOST_LINES_ABOVE, findHeader, gridRow } from './grid';
import { hasText, type Header } from './columns';
import type { Table } from './table';

/** Excel's dates have no zone. ExcelJS gives them as UTC, and a time alone as one in 1899. */
function wallClock(date: Date): string {
  const iso = new Date(Math.round(date.getTime() / 1000) * 1000).toJSON() ?? '';
  return date.getUTCFullYear() < 1905 ? iso.slice(11, 19) : iso.slice(0, 19).replace('T00:00:00', '');
}

function textOf(value: ExcelJS.CellValue, format: string | undefined): string {
  if (value == null) return '';
  // A stock code is often a number with a format such as 000000.
  if (typeof value === 'number') return String(value).padStart(/^0+$/.test(format ?? '') ? format!.length : 0, '0');
  if (typeof value !== 'object') return String(value);
  if (value instanceof Date) return wallClock(value);
  if ('richText' in value) return value.richText.map(({ text }) => text).join('');
  if ('hyperlink' in value) return textOf(value.text, format);
  return 'error' in value ? '' : textOf(value.result, format);
}

export function linesOf(sheet: ExcelJS.Worksheet) {
  const lines: { line: number; cells: string[] }[] = [];
  sheet.eachRow((row, line) => {
    const cells: string[] = [];
    row.eachCell((cell, column) => {
      // A merged cell counts once in each of its rows.
      if (cell.master.col === cell.col) cells[column - 1] = textOf(cell.master.value, cell.numFmt);
    });
    lines.push({ line, cells: Array.from(cells, (cell) => cell ?? '') });
  });
  return lines;
}

export async function visibleSheets(file: string, bytes: Buffer): Promise<ExcelJS.Worksheet[]> {
  await checkArchive(file, bytes);
  const workbook = await new ExcelJS.Workbook().xlsx.load(bytes as never, { ignoreNodes: ['dataValidations'] });
  return workbook.worksheets.filter(({ state }) => state !== 'hidden' && state !== 'veryHidden');
}

/** Cells beside a table cannot have shifted the others, as in a CSV file. In an export they are the rest of a long body. */
function withinTable({ names, isExport }: Header, cells: string[]): string[] {
  const last = names.length - 1;
  return [
    ...cells.slice(0, last),
    cells.slice(last, isExport && names[last] === 'body' ? undefined : last + 1).join(''),
  ];
}

/** Every visible sheet with a title or body column. If there is none, the first sheet, for the user to map. */
export async function openWorkbook(file: string, bytes: Buffer, chosen: TableOptions['columns']): Promise<Table> {
  const sheets = (await visibleSheets(file, bytes)).flatMap((sheet) => {
    const lines = linesOf(sheet);
    const found = findHeader(lines.slice(0, MOST_LINES_ABOVE), chosen);
    return found
      ? [{ name: sheet.name, header: found.header, lines: lines.filter(({ line }) => line > found.line) }]
      : [];
  });
  if (sheets.length === 0) throw new Problem('fileHasNoArticles', { file });
  const readable = sheets.filter(({ header }) => hasText(header));
  const used = readable.length > 0 ? readable : sheets.slice(0, 1);

  return {
    encoding: null,
    *rows() {
      for (const { name, header, lines } of used) {
        const place = used.length > 1 ? `${basename(file)} [${name}]` : basename(file);
        for (const { line, cells } of lines) {
          const row = gridRow(header, withinTable(header, cells), `${place}:${line}`);
          if (row) yield row;
        }
      }
    },
  };
}
