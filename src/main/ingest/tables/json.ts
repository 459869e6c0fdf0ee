import { basename } from 'node:path';
import type { TableOptions, SkippedRow } from '../../../shared/importing';
import { hasText, headerOf, type Header } from './columns';
import { flatRecord, recordsIn, wrappedRecords } from './json-records';
import { isRecord, parseJson, recordIn } from './json-values';
import { streamLines } from './lines';
import { isFault, type Row, type Table } from './table';

function rowMaker(chosen: TableOptions['columns']) {
  const headers = new Map<string, { header: Header; isNamed: boolean }>();
  return function* rowsOf(record: unknown, where: string, mayWrap = true): Generator<Row | SkippedRow> {
    if (!isRecord(record)) return yield { where, reason: { code: 'rowNotJson' } };
    const cells = flatRecord(record, chosen);
    const names = cells.map(([name]) => name);
    const key = names.join('\0');
    if (!headers.has(key)) {
      const header = { ...headerOf(names, chosen), mayHaveFlags: false };
      headers.set(key, { header, isNamed: hasText(header) });
    }
    const { header, isNamed } = headers.get(key)!;
    // Scripts often save a service's answers one after another, each with its page of articles.
    const page = mayWrap && !isNamed && wrappedRecords(record, chosen);
    if (!page) return yield { where, header, cells: cells.map(([, value]) => value) };
    for (const [i, inner] of page.entries()) yield* rowsOf(inner, `${where} #${i + 1}`, false);
  };
}

export function openJsonLines(file: string, encoding: string, chosen: TableOptions['columns']): Table {
  const [rowsOf, name] = [rowMaker(chosen), basename(file)];
  return {
    encoding,
    async *rows() {
      for await (const [line, number] of streamLines(file, encoding))
        for (const row of rowsOf(parseJson(line.endsWith(',') ? line.slice(0, -1) : line), `${name}:${number}`))
          yield row;
    },
  };
}

export function openJson(file: string, encoding: string, value: unknown, chosen: TableOptions['columns']): Table {
  const rowsOf = rowMaker(chosen);
  const rows = recordsIn(value, chosen).flatMap((record, i) => [...rowsOf(record, `${basename(file)} #${i + 1}`)]);
  return { encoding, rows: () => rows };
}

const recordOf = ({ header, cells }: Row) =>
  Object.fromEntries(header.names.map((name, i) => [name, recordIn(cells[i]) ?? cells[i]]));

/** A grid whose cells hold objects, as when pandas has saved a service's answer, is read as those records. */
export async function withNestedCells(table: Table, chosen: TableOptions['columns']): Promise<Table> {
  const rowsOf = rowMaker(chosen);
  async function* rows() {
    for await (const row of table.rows()) yield* isFault(row) ? [row] : rowsOf(recordOf(row), row.where);
  }
  for await (const first of table.rows()) {
    if (isFault(first)) continue;
    const names = new Set(first.header.names);
    const isNested = !first.header.isExport && flatRecord(recordOf(first), chosen).some(([name]) => !names.has(name));
    return isNested ? { ...table, rows } : table;
  }
  return table;
}
