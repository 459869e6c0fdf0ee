// A file that is named as a workbook. Its first bytes tell what it really is.
import type { TableOptions } from '../../../shared/importing';
import { Problem } from '../../../shared/problem';
import { isZip } from '../archive';
import { readBytes } from '../bytes';
import { decode, markupEncoding } from '../decode';
import { openCsv } from './csv';
import { tablesIn } from './html-tables';
import { openSheets, type Sheet } from './sheets';
import type { Table } from './table';

/** The container of Excel 97, and the bare records of still older versions. */
const OLD_EXCEL = /^(d0cf11e0|090[0248])/;

const sheetsOf = async (file: string, contents: Buffer | string) =>
  (await import('./workbook')).visibleSheets(file, contents);

const isBinary = (bytes: Buffer) => isZip(bytes) || OLD_EXCEL.test(bytes.toString('hex', 0, 4));

/** The visible sheets. Undefined if the file is plain text, such as cells parted by tabs. */
export async function sheetsIn(file: string, bytes: Buffer, encoding?: string): Promise<Sheet[] | undefined> {
  if (isBinary(bytes)) return sheetsOf(file, bytes);
  const text = decode(bytes, encoding ?? markupEncoding(bytes, file)).trimStart();
  if (/^<[^]{0,4096}<(\w+:)?Workbook\s|^<Workbook\s/.test(text)) return sheetsOf(file, text);
  if (text.startsWith('<')) return tablesIn(text);
  // Excel opens plain text under the old name, so terminals export it that way. Under the new name it does not.
  if (!/\.xls(\.gz)?$/i.test(file)) throw new Problem('fileNotOffice', { file });
  return undefined;
}

export async function openSpreadsheet(file: string, { columns, encoding: chosen }: TableOptions): Promise<Table> {
  const bytes = await readBytes(file);
  const encoding = isBinary(bytes) ? undefined : (chosen ?? markupEncoding(bytes, file));
  const sheets = await sheetsIn(file, bytes, encoding);
  return sheets ? openSheets(file, sheets, columns, encoding) : openCsv(file, encoding!, columns);
}
