// Excel's own formats, old and new.
import * as XLSX from '@e965/xlsx';
import * as codePages from '@e965/xlsx/dist/cpexcel';
import { Problem } from '../../../shared/problem';
import { isZip, unzip } from '../archive';
import type { Sheet } from './sheets';

XLSX.set_cptable(codePages);

const OPTIONS: XLSX.ParsingOptions = {
  dense: true,
  cellNF: true,
  cellText: false,
  cellHTML: false,
  cellFormula: false,
};
const DAY_ZERO = Date.UTC(1899, 11, 30);
const DAYS_TO_1904 = 1462;

/** What SheetJS exports, and gives no types for. */
const {
  CFB,
  SSF,
  parse_zip: parseParts,
} = XLSX as unknown as {
  CFB: { utils: { cfb_new(): object; cfb_add(parts: object, name: string, bytes: Buffer, options: object): void } };
  SSF: { is_date(format: string): boolean };
  parse_zip: (parts: object, options: XLSX.ParsingOptions) => XLSX.WorkBook;
};

/** SheetJS garbles an emoji that is written by its number, as openpyxl does, and makes a cell for all that a link spans. */
const mended = (xml: Buffer) =>
  Buffer.from(
    xml
      .toString()
      .replaceAll(/&#(x[\da-f]{2,5}|\d{3,6});/gi, (whole, code: string) =>
        Number(`0${code}`) > 127 ? String.fromCodePoint(Number(`0${code}`)) : whole,
      )
      .replaceAll(/<(\w+:)?hyperlink [^<>]*>/g, (link) => (/\sref="[A-Z]+\d+"/.test(link) ? link : '')),
  );

/** SheetJS's own unzipping is slow, and refuses the Zip64 that Java's writers use. */
async function readZipped(file: string, bytes: Buffer): Promise<XLSX.WorkBook> {
  const parts = CFB.utils.cfb_new();
  for await (const { name, content } of unzip(file, bytes, /\.(xml|rels|bin)$/i))
    CFB.utils.cfb_add(parts, name, /(sheet|strings)[^/]*\.xml$/i.test(name) ? mended(content) : content, {
      unsafe: true,
    });
  return parseParts(parts, { ...OPTIONS });
}

/** Excel's dates have no zone, and a time alone is a part of day 0. */
function wallClock(days: number, firstDay: number): string {
  const iso = new Date(DAY_ZERO + 1000 * Math.round((days + firstDay) * 86_400)).toJSON() ?? '';
  return days < 2 ? iso.slice(11, 19) : iso.slice(0, 19).replace('T00:00:00', '');
}

function textOf({ t: type, v: value, z }: XLSX.CellObject, firstDay: number): string {
  if (type === 'e' || value === undefined) return '';
  if (typeof value !== 'number') return value instanceof Date ? value.toJSON().slice(0, 19) : String(value);
  const format = String(z ?? '');
  if (format !== 'General' && SSF.is_date(format)) return wallClock(value, firstDay);
  // A stock code is often a number with a format such as 000000.
  return String(value).padStart(/^0+$/.test(format) ? format.length : 0, '0');
}

/** It visits only the cells that are there, however far a sheet's ranges reach. */
function linesIn(sheet: XLSX.WorkSheet, firstDay: number): Sheet['lines'] {
  const rows = new Map<number, string[]>();
  const links: Record<string, Record<string, string>> = {};
  for (const [row, cells] of Object.entries((sheet['!data'] ?? []) as XLSX.CellObject[][])) {
    const texts: string[] = [];
    for (const [column, cell] of Object.entries(cells)) {
      const text = textOf(cell, firstDay);
      if (text) texts[Number(column)] = text;
      if (cell.l) (links[row] ??= {})[column] = cell.l.Target;
    }
    if (texts.length > 0) rows.set(Number(row), texts);
  }
  // A merged cell counts once in each of its rows.
  for (const { s: start, e: end } of sheet['!merges'] ?? []) {
    const text = rows.get(start.r)?.[start.c];
    for (let row = start.r + 1; text && row <= end.r && rows.has(row); row++) rows.get(row)![start.c] = text;
  }
  return Array.from(rows, ([row, cells]) => ({
    line: row + 1,
    links: links[row],
    cells: Array.from(cells, (cell) => cell ?? ''),
  }));
}

/** `contents` is a binary workbook, or the text of one in Excel 2003's XML. */
export async function visibleSheets(file: string, contents: Buffer | string): Promise<Sheet[]> {
  let workbook: XLSX.WorkBook;
  try {
    if (typeof contents === 'string') workbook = XLSX.read(contents, { ...OPTIONS, type: 'string' });
    else workbook = isZip(contents) ? await readZipped(file, contents) : XLSX.read(contents, { ...OPTIONS });
  } catch (error) {
    throw error instanceof Problem ? error : new Problem('fileNotWorkbook', { file });
  }
  const firstDay = workbook.Workbook?.WBProps?.date1904 ? DAYS_TO_1904 : 0;
  return workbook.SheetNames.flatMap((name, i) => {
    const sheet = workbook.Sheets[name];
    // SheetJS leaves out a sheet that it fails to read.
    if (!sheet) throw new Problem('fileNotWorkbook', { file });
    return workbook.Workbook?.Sheets?.[i]?.Hidden ? [] : { name, lines: linesIn(sheet, firstDay) };
  });
}
