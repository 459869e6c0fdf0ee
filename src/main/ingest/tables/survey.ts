import { isBlank } from '../../../shared/cells';
import type { Layout, TableOptions } from '../../../shared/importing';
import { LIMITS } from '../../../shared/limits';
import { Problem } from '../../../shared/problem';
import { DateOrderEvidence } from '../dates';
import { TableValues } from './column-values';
import { hasText, rolesOf, type Header } from './columns';
import { yesOrNo } from './decisions';
import { labellingToolOf } from './labelling-tools';
import { recogniseColumns } from './recognise';
import { dateTextOf } from './row-dates';
import { isFault, type Row, type Table } from './table';
import { TagStyleEvidence } from './tag-style';
import type { Conventions } from './to-article';

const EXAMPLE_CHARACTERS = 80;
/** Columns are recognised by this many rows, or by fewer where that many would have more cells. */
const SAMPLE = { rows: 200, cells: 200_000 };
/** What pandas calls its index, which in a table of two rows is a 0 and a 1. */
const ROW_NUMBERS = /^(Unnamed: \d+)?$/;
const TAG_FIELDS = ['tags', 'rejected', 'undecided'] as const;

/** What one header's rows have shown so far. */
interface Seen {
  examples: unknown[];
  /** For each column that could still be a tag, the values in it. */
  flags: Map<number, Set<boolean>>;
}

async function firstValues(table: Table, file: string): Promise<TableValues> {
  const values = new TableValues();
  let [rows, cells] = [0, 0];
  for await (const row of table.rows()) {
    if (isFault(row)) continue;
    if (row.header.names.length > LIMITS.columns) throw new Problem('tooManyColumns', { file, limit: LIMITS.columns });
    values.add(row);
    if (++rows === SAMPLE.rows || (cells += row.cells.length) > SAMPLE.cells) break;
  }
  return values;
}

function begin(header: Header): Seen {
  const mayBeFlag = header.mayHaveFlags && !header.fields.has('tags');
  const unused = rolesOf(header).flatMap((role, i) =>
    role === 'ignore' && !header.chosen[i] && !ROW_NUMBERS.test(header.names[i]!.trim()) ? i : [],
  );
  return { examples: [], flags: new Map(mayBeFlag ? unused.map((column) => [column, new Set()]) : []) };
}

function observe({ examples, flags }: Seen, { cells }: Row): void {
  cells.forEach((cell, i) => examples[i] === undefined && !isBlank(cell) && (examples[i] = cell));
  for (const [column, values] of flags) {
    const flag = yesOrNo(cells[column]);
    if (flag === null) continue;
    if (flag !== undefined && /^[01]/.test(cells[column] as string)) values.add(flag);
    else flags.delete(column);
  }
}

/** With no tags column, each unrecognised column of 0s and 1s is a tag. */
function settleFlags(header: Header, { flags }: Seen): void {
  const filled = [...flags].filter(([, values]) => values.size > 0);
  if (new Set(filled.flatMap(([, values]) => [...values])).size === 2 || header.flags.length > 0)
    header.flags.push(...filled.map(([column]) => column));
}

const exampleOf = (cell: unknown) =>
  cell === undefined ? '' : (typeof cell === 'string' ? cell : JSON.stringify(cell)).slice(0, EXAMPLE_CHARACTERS);

function columnsOf(seen: Map<Header, Seen>): Layout['columns'] {
  const columns = new Map<string, Layout['columns'][number]>();
  for (const [header, { examples }] of seen) {
    rolesOf(header).forEach((role, i) => {
      const name = header.names[i]!;
      if (name.trim() && (columns.get(name)?.role ?? 'ignore') === 'ignore')
        columns.set(name, { name, role, example: exampleOf(examples[i]) });
    });
  }
  return [...columns.values()];
}

function writerOf(headers: Header[]) {
  if (headers.some(({ isExport }) => isExport)) return 'tagwire';
  return headers.some(({ names }) => labellingToolOf(names) === 'doccano') ? 'doccano' : undefined;
}

export interface Survey {
  layout: Layout;
  conventions: Conventions;
  /** What the user must settle before the table can be imported. */
  obstacle?: Problem;
}

/** Reads a whole table once, for what only whole columns can tell. */
export async function survey(
  table: Table,
  file: string,
  reading: TableOptions & { timeZone: string },
): Promise<Survey> {
  const values = await firstValues(table, file);
  const seen = new Map<Header, Seen>();
  const [dates, tags] = [new DateOrderEvidence(), new TagStyleEvidence()];
  let rows = 0;
  for await (const row of table.rows()) {
    rows++;
    if (isFault(row)) continue;
    const { header, where, cells } = row;
    if (!seen.has(header)) {
      // A later sheet or JSON record may have columns that the first rows lacked.
      header.names.forEach((name, i) => values.of(name).count === 0 && values.of(name).add(cells[i]));
      recogniseColumns(header, values);
      seen.set(header, begin(header));
    }
    observe(seen.get(header)!, row);
    dates.add(dateTextOf(row), where);
    for (const field of TAG_FIELDS) for (const column of header.fields.get(field) ?? []) tags.add(cells[column]);
  }
  for (const [header, found] of seen) settleFlags(header, found);

  const headers = [...seen.keys()];
  const { timeZone, tagSeparator = tags.separator(writerOf(headers)), dateOrder = dates.order } = reading;
  const textless = headers.length > 0 && !headers.some(hasText);
  const doubt = dateOrder ? undefined : dates.doubt;
  return {
    layout: {
      encoding: table.encoding,
      columns: columnsOf(seen),
      tagSeparator,
      timeZone,
      dateOrder: dateOrder ?? null,
      rows,
    },
    conventions: {
      zone: timeZone,
      dateOrder: dateOrder ?? 'dmy',
      tagStyle: tags.style(tagSeparator, Boolean(reading.tagSeparator)),
    },
    obstacle: textless ? new Problem('noTextColumn', { file }) : doubt && new Problem('ambiguousDates', doubt),
  };
}
