import { stringify } from 'csv-stringify/sync';
import { defuseFormula } from '../../shared/cells';

/** Excel reads UTF-8 only after a byte-order mark. */
export const csvHeader = (names: string[]) => `\uFEFF${names.join(',')}\r\n`;

/** All text is quoted, since Excel in some locales would split it at a semicolon. */
export const csvLines = (rows: (string | number | null | undefined)[][]) =>
  stringify(
    rows.map((row) => row.map((cell) => (typeof cell === 'string' ? defuseFormula(cell) : cell))),
    { record_delimiter: 'windows', quoted_string: true },
  );
