// What CSV files and worksheets share: a header somewhere near the top, and rows of text below it.
import { isBlank } from '../../../shared/cells';
import type { TableOptions, SkippedRow } from '../../../shared/importing';
import { cellOf, hasText, headerOf, type Header } from './columns';
import type { Row } from './table';

/** Room for a title and notes above the header. */
export const MOST_LINES_ABOVE = 50;

/** The candidate with the most recognised columns. If none has a title or body, the widest, for the user to map. */
export function findHeader<T extends { cells: string[] }>(candidates: T[], chosen: TableOptions['columns']) {
  const rated = candidates.map((candidate) => {
    const header = headerOf(candidate.cells, chosen);
    const width = new Set(candidate.cells.filter(Boolean)).size;
    return { ...candidate, header, worth: hasText(header) ? header.fields.size : -1 / width };
  });
  return rated.sort((a, b) => b.worth - a.worth).find(({ worth }) => Number.isFinite(worth));
}

/** A total or a note under a table: one cell that is neither text nor like an id. */
function isStray(row: Row): boolean {
  if (!hasText(row.header) || cellOf(row, 'title') || cellOf(row, 'body')) return false;
  const id = cellOf(row, 'id');
  const likeId = typeof id === 'string' && /^[\p{L}\p{N}][^\s:：]*$/u.test(id) && !/^(total|sum|合计|总计)$/i.test(id);
  return !likeId && [...row.header.fields.values()].filter((i) => !isBlank(row.cells[i])).length <= 1;
}

/** Nothing for an empty row or a repeated header. */
export function gridRow(header: Header, raw: string[], where: string): Row | SkippedRow | undefined {
  const cells = raw.map((cell) => cell.trim());
  if (!cells.some(Boolean) || header.names.every((name, i) => name.trim() === (cells[i] ?? ''))) return undefined;
  if (cells.slice(header.names.length).some(Boolean)) return { where, reason: { code: 'rowTooManyCells' } };
  const row = { where, header, cells };
  return isStray(row) ? { where, reason: { code: 'rowIsNote' } } : row;
}
