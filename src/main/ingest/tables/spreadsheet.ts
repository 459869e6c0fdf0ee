// A file that is named as a workbook. Its first bytes tell what it really is.
import type { TableOptions } from '../../../shared/importing';
import { Problem } from '../../../shared/problem';
import { isZip } from '../archive';
import { readBytes } from '../bytes';
import { decode, markupEncoding } from '../decode';
import { openCsv } from './csv';
import { tablesIn } from './html-tables';
import { openSheets } from './sheets';
import type { Table } from './table';

/** The container of Excel 97, and the bare records of still older versions. */
const OLD_EXCEL = /^(d0cf11e0|090[0248])/;

const sheetsOf = async (file: string, contents: Buffer | string) =>
  (await import('./workbook')).visibleSheets(file, contents);

export async function openSpreadsheet(file: string, { columns, encoding: chosen }: TableOptions): Promise<Table> {
  const bytes = await readBytes(file);
  if (isZip(bytes) || OLD_EXCEL.test(bytes.toString('hex', 0, 4)))
    return openSheets(file, await sheetsOf(file, bytes), columns);

  const encoding = chosen ?? markupEncoding(bytes, file);
  const text = decode(bytes, encoding).trimStart();
  if (text.startsWith('<')) {
    const isExcelXml = /<(\w+:)?Workbook[\s>]/.test(text.slice(0, 4096));
    return openSheets(file, isExcelXml ? await sheetsOf(file, text) : tablesIn(text), columns, encoding);
  }
  // Excel opens plain text under the old name, so terminals export it that way. Under the new name it does not.
  if (!/\.xls(\.gz)?$/i.test(file)) throw new Problem('fileNotOffice', { file });
  return openCsv(file, encoding, columns);
}
