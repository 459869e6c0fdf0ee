// What CSV files and worksheets share: a header somewhere near the top, and rows of text below it.
import { isBlank, restoreFormula } from '../../../shared/cells';
import type { TableOptions, SkippedRow } from '../../../shared/importing';
import { guessByName } from './column-names';
import { TEXT_FIELDS, cellOf, hasText, headerOf, type Header } from './columns';
import type { Row } from './table';

/** Room for a title and notes above the header. */
export const MOST_LINES_ABOVE = 50;

/** Numbers, dates and links, which no header has. */
const LIKE_DATA = /^(\d[\d.,:/\-T ]*|https?:\S+)$/;

/** Terminals sign their exports in the last row. */
export const SOURCE_NOTE = /^(数据来源|數據來源|资料来源|資料來源|(data )?source) ?[:：].{0,30}$/i;

function worthOf(header: Header): number {
  const { names, fields, chosen } = header;
  const isSure = (column: number) => chosen[column] ?? guessByName(names[column]!)?.trust === 'usual';
  const columns = [...fields.values()].flat();
  // An article's short title, such as "News summary", can read like a column's name.
  const isHeader = hasText(header) && (columns.some(isSure) || !names.some((name) => LIKE_DATA.test(name)));
  if (isHeader) return columns.reduce((sum, column) => sum + (isSure(column) ? 1 : 0.9), 0);
  const distinct = [...new Set(names.filter(Boolean))];
  return -1 / distinct.reduce((width, name) => width + (LIKE_DATA.test(name) ? 0.5 : 1), 0);
}

/** The candidate with the most recognised columns. If none has a title or body, the widest, which its values may explain. */
export function findHeader<T extends { cells: string[] }>(candidates: T[], chosen: TableOptions['columns']) {
  const rated = candidates.map((candidate) => {
    const header = headerOf(candidate.cells, chosen);
    return { ...candidate, header, worth: worthOf(header) };
  });
  return rated.sort((a, b) => b.worth - a.worth).find(({ worth }) => Number.isFinite(worth));
}

/** A headline too may begin with "Source:", so that is not passed over in silence. */
function isSignature({ header, cells }: Row): boolean {
  const [only = '', other] = cells.filter(Boolean) as string[];
  const mayBeText = /^source/i.test(only) && TEXT_FIELDS.some((field) => cellOf({ header, cells }, field));
  return !other && SOURCE_NOTE.test(only) && !mayBeText;
}

/** A total or a note under a table: one cell that is neither text nor like an id. */
function isStray(row: Row): boolean {
  const { header, cells } = row;
  const isFilled = (column: number) => !isBlank(cells[column]);
  if (SOURCE_NOTE.test(cells[0] as string) && header.names.length > 1 && !cells.slice(1).some(Boolean)) return true;
  if (!hasText(header) || TEXT_FIELDS.some((field) => header.fields.get(field)?.some((i) => cells[i]))) return false;
  const id = cellOf(row, 'id');
  const likeId = typeof id === 'string' && /^[\p{L}\p{N}][^\s:：]*$/u.test(id) && !/^(total|sum|合计|总计)$/i.test(id);
  return !likeId && [...header.fields.values()].flat().filter(isFilled).length <= 1;
}

/** CSMAR puts two rows under its header: what each column is, in Chinese, and its unit. */
function explainsHeader({ fields }: Header, cells: string[]): boolean {
  const filled = [...fields].flatMap(([field, [column]]) => (cells[column!] ? { field, cell: cells[column!]! } : []));
  if (filled.length === 0 || filled.some(({ cell }) => cell.length > 20 || /\d/.test(cell))) return false;
  if (filled.every(({ cell }) => cell === '没有单位')) return true;
  const described = filled.filter(({ field, cell }) => guessByName(cell)?.field === field);
  return (
    described.length > Math.max(1, filled.length / 2) && described.some(({ field }) => !TEXT_FIELDS.includes(field))
  );
}

/** Nothing for an empty row, a repeated header or a terminal's signature. */
export function gridRow(header: Header, raw: string[], where: string): Row | SkippedRow | undefined {
  const whole = header.defused ? raw.map(restoreFormula) : [...raw];
  for (const [column, first] of header.continued) if (whole[column]) whole[first] += whole[column];
  const cells = whole.map((cell) => cell.trim());
  if (!cells.some(Boolean) || header.names.every((name, i) => name.trim() === (cells[i] ?? ''))) return undefined;
  // The end of a table that was copied from a chat.
  if (cells.length === 1 && cells[0] === '```') return undefined;
  if (cells.slice(header.names.length).some(Boolean)) return { where, reason: { code: 'rowTooManyCells' } };
  if (!header.isExport && explainsHeader(header, cells)) return undefined;
  const row = { where, header, cells };
  if (!header.isExport && isSignature(row)) return undefined;
  return isStray(row) ? { where, reason: { code: 'rowIsNote' } } : row;
}
