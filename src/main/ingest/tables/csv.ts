import { basename } from 'node:path';
import { pipeline } from 'node:stream';
import { CsvError, parse as parseStream, type InfoRecord, type Options } from 'csv-parse';
import { parse } from 'csv-parse/sync';
import type { TableOptions } from '../../../shared/importing';
import { LIMITS } from '../../../shared/limits';
import { Problem } from '../../../shared/problem';
import { streamText } from '../decode';
import { findHeader, gridRow } from './grid';
import { topLines } from './lines';
import type { Table } from './table';

const DELIMITERS = [',', ';', '\t', '|'];
const LENIENT: Options = { relax_column_count: true, relax_quotes: true, ltrim: true, record_delimiter: '\n' };

/** A quotation mark that opens a cell and is closed only by chance, rows later, takes those rows into the cell. */
const ranOn = (cell: string, delimiter: string) =>
  cell.startsWith('"') &&
  cell.split('"').length % 2 === 0 &&
  cell.includes('\n') &&
  cell.split('\n').every((line) => line.includes(delimiter));

/** A bare comma in "rose, then fell" or "$1,200" can push an empty last cell off its row, which then looks whole. */
function hasStrayComma(line: string): boolean {
  const bare = line.replaceAll(/"[^"]*"/g, '""');
  return /[$€£¥ ]\d{1,3},\d{3}[ .]/.test(bare) || (/\p{L}, \p{L}/u.test(bare) && /,[^\s,]/.test(bare));
}

async function* skipping(characters: number, pieces: AsyncIterable<string>) {
  for await (const piece of pieces) {
    if (characters < piece.length) yield piece.slice(Math.max(0, characters));
    characters -= piece.length;
  }
}

export async function openCsv(file: string, encoding: string, chosen: TableOptions['columns']) {
  const top = await topLines(file, encoding);
  const candidates = top.flatMap((text, index) =>
    DELIMITERS.filter((delimiter) => delimiter === ',' || text.includes(delimiter)).map((delimiter) => {
      const options = { ...LENIENT, delimiter, skip_records_with_error: true };
      return { line: index + 1, delimiter, cells: parse(text, options)[0] ?? [] };
    }),
  );
  const found = findHeader(candidates, chosen);
  if (!found) throw new Problem('fileHasNoArticles', { file });
  const { line: headerLine, delimiter, header } = found;
  header.defused = header.isExport;

  async function* rows() {
    let lastLine = headerLine;
    const parser = parseStream({
      ...LENIENT,
      delimiter,
      max_record_size: LIMITS.rowCharacters,
      raw: true,
      on_record(row, { lines }: InfoRecord) {
        const { record: cells, raw } = row as unknown as { record: string[]; raw: string };
        const where = `${basename(file)}:${lastLine + 1}`;
        lastLine = headerLine + lines;
        if (!header.isExport && cells.some((cell) => ranOn(cell, delimiter)))
          return { where, reason: { code: 'rowRanOn' } } as never;
        if (delimiter === ',' && cells.length > header.names.length && hasStrayComma(raw))
          return { where, reason: { code: 'rowTooManyCells' } } as never;
        return gridRow(header, cells, where) as never;
      },
    });
    const below = skipping(top.slice(0, headerLine).join('\n').length + 1, streamText(file, encoding));
    try {
      yield* pipeline(below, parser, () => {});
    } catch (error) {
      const unclosed = error instanceof CsvError && /QUOTE_NOT_CLOSED|MAX_RECORD_SIZE/.test(error.code);
      throw unclosed ? new Problem('unclosedQuote', { file, line: lastLine }) : error;
    }
  }
  return { encoding, rows, header, delimiter } satisfies Table & Record<string, unknown>;
}
