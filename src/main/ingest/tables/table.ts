import type { SkippedRow } from '../../../shared/importing';
import type { Header } from './columns';

export interface Row {
  where: string;
  header: Header;
  cells: unknown[];
  /** By column, the links behind the cells of a workbook or a page. */
  links?: Record<number, string>;
}

/** What every table format comes to. It is read twice: once to settle its conventions, and once for its articles. */
export interface Table {
  encoding: string | null;
  rows(): AsyncIterable<Row | SkippedRow> | Iterable<Row | SkippedRow>;
}

export const isFault = (row: Row | SkippedRow): row is SkippedRow => 'reason' in row;
