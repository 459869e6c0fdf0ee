import { CsvError, parse, type Options } from 'csv-parse/sync';
import { Problem } from '../../shared/problem';
import { findFields, hasText, pickFields, unusedHeaders, type Field } from './columns';
import type { Rows } from './rows';

const DELIMITERS = [',', ';', '\t', '|'];
/** Room for a title and notes above the header. */
const MOST_LINES_ABOVE = 50;
const LENIENT: Options = { relax_column_count: true, relax_quotes: true, ltrim: true, record_delimiter: '\n' };

interface Header {
  line: number;
  delimiter: string;
  names: string[];
  fields: Map<Field, number>;
}

/** The line and delimiter that give the most recognised columns. */
function findHeader(lines: string[]): Header | undefined {
  let best: Header | undefined;
  for (const [index, line] of lines.entries()) {
    for (const delimiter of DELIMITERS) {
      const [names = []] = parse(line.slice(0, 100_000), { ...LENIENT, delimiter, skip_records_with_error: true });
      const fields = findFields(names);
      if (hasText(fields) && fields.size > (best?.fields.size ?? 0))
        best = { line: index + 1, delimiter, names, fields };
    }
  }
  return best;
}

function recordsBelow(header: Header, text: string, file: string) {
  const records: { line: number; cells: string[] }[] = [];
  let lastLine = header.line;
  try {
    parse(text, {
      ...LENIENT,
      delimiter: header.delimiter,
      on_record(cells: string[], { lines }) {
        records.push({ line: lastLine + 1, cells: cells.map((cell) => cell.trim()) });
        lastLine = header.line + lines;
        return null;
      },
    });
  } catch (error) {
    const unclosed = error instanceof CsvError && error.code === 'CSV_QUOTE_NOT_CLOSED';
    throw unclosed ? new Problem('unclosedQuote', { file, line: lastLine }) : error;
  }
  const isHeader = (cells: string[]) => header.names.every((name, i) => name.trim() === cells[i]);
  return records.filter(({ cells }) => cells.some(Boolean) && !isHeader(cells));
}

const FLAG = /^([01](?:[.,]0+)?)?$/;

/** With no tags column, each unrecognised column of 0s and 1s is a tag. */
function flagColumns({ names, fields }: Header, records: string[][]): number[] {
  if (fields.has('tags')) return [];
  const taken = new Set(fields.values());
  const columns = [...names.keys()].filter(
    (i) =>
      !taken.has(i) &&
      names[i]!.trim() &&
      records.some((cells) => cells[i]) &&
      records.every((cells) => FLAG.test(cells[i] ?? '')),
  );
  const holds = (digit: string) => records.some((cells) => columns.some((i) => cells[i]?.startsWith(digit)));
  return holds('0') && holds('1') ? columns : [];
}

export function parseCsv(raw: string, file: string): Rows {
  const text = raw.replaceAll(/\r+\n?/g, '\n');
  const top = text.split('\n', MOST_LINES_ABOVE);
  const header = findHeader(top);
  if (!header) throw new Problem('noTextColumn', { file });
  const records = recordsBelow(header, text.slice(top.slice(0, header.line).join('\n').length + 1), file);

  const fits = ({ cells }: { cells: string[] }) => !cells.slice(header.names.length).some(Boolean);
  const flags = flagColumns(
    header,
    records.filter(fits).map(({ cells }) => cells),
  );
  // Tagwire's own export puts an apostrophe before anything that a spreadsheet would run.
  const isExport = header.fields.has('suggested') && header.fields.has('reviewed');
  const unescaped = (cells: string[]) =>
    isExport ? cells.map((cell) => cell.replace(/^'(?='*[=+\-@＝＋－＠])/, '')) : cells;

  return {
    rows: records.filter(fits).map(({ line, cells }) => ({
      line,
      fields: pickFields(header.fields, unescaped(cells)),
      ...(flags.length > 0 && {
        flags: new Map(flags.map((i) => [header.names[i]!, cells[i] ? cells[i].startsWith('1') : null])),
      }),
    })),
    unusedColumns: unusedHeaders(header.names, [...header.fields.values(), ...flags]),
    faults: records
      .filter((record) => !fits(record))
      .map(({ line }) => ({ line, reason: { code: 'rowTooManyCells' } })),
  };
}
