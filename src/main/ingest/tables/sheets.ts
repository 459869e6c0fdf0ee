// The sheets of a workbook or a page, as one table.
import { basename } from 'node:path';
import type { TableOptions } from '../../../shared/importing';
import { Problem } from '../../../shared/problem';
import { hasText, type Header } from './columns';
import { MOST_LINES_ABOVE, findHeader, gridRow } from './grid';
import type { Row, Table } from './table';

export interface Sheet {
  name: string;
  /** The rows that have a value, each with its number. */
  lines: { line: number; cells: string[]; links?: Row['links'] }[];
}

/** Cells beside a table cannot have shifted the others, as in a CSV file. In an export of version 0.1 they are the rest of a long body. */
function withinTable({ names, isExport }: Header, cells: string[]): string[] {
  const last = names.length - 1;
  return [
    ...cells.slice(0, last),
    cells.slice(last, isExport && names[last] === 'body' ? undefined : last + 1).join(''),
  ];
}

/** Every sheet with a title or body column. If there is none, the longest, which its values or the user may explain. */
export function openSheets(
  file: string,
  all: Sheet[],
  chosen: TableOptions['columns'],
  encoding: string | null = null,
): Table {
  const sheets = all.flatMap(({ name, lines }) => {
    const found = findHeader(lines.slice(0, MOST_LINES_ABOVE), chosen);
    return found ? [{ name, header: found.header, lines: lines.filter(({ line }) => line > found.line) }] : [];
  });
  if (sheets.length === 0) throw new Problem('fileHasNoArticles', { file });
  const readable = sheets.filter(({ header }) => hasText(header));
  const used = readable.length > 0 ? readable : sheets.sort((a, b) => b.lines.length - a.lines.length).slice(0, 1);

  return {
    encoding,
    *rows() {
      for (const { name, header, lines } of used) {
        const place = used.length > 1 ? `${basename(file)} [${name}]` : basename(file);
        for (const { line, cells, links } of lines) {
          const row = gridRow(header, withinTable(header, cells), `${place}:${line}`);
          if (row) yield 'cells' in row ? { ...row, links } : row;
        }
      }
    },
  };
}
