import { isBlank } from '../../../shared/cells';
import type { Layout, TableOptions } from '../../../shared/importing';
import { Problem } from '../../../shared/problem';
import { DateOrderEvidence } from '../dates';
import { cellOf, hasText, roleOf, type Header } from './columns';
import { isFault, type Row, type Table } from './table';
import { separatorsFrom, strongSeparatorIn, usualSeparators } from './tag-cells';
import { dateTextOf, flagIn, type Conventions } from './to-article';

const EXAMPLE_CHARACTERS = 80;

/** What one header's rows have shown so far. */
interface Seen {
  examples: unknown[];
  /** For each column that could still be a tag, the values in it. */
  flags: Map<number, Set<boolean>>;
}

function observe({ examples, flags }: Seen, { cells }: Row): void {
  cells.forEach((cell, i) => examples[i] === undefined && !isBlank(cell) && (examples[i] = cell));
  for (const [column, values] of flags) {
    const flag = /^(true|false)$/i.test(String(cells[column])) ? undefined : flagIn(cells[column]);
    if (flag === undefined) flags.delete(column);
    else if (flag !== null) values.add(flag);
  }
}

/** With no tags column, each unrecognised column of 0s and 1s is a tag. */
function settleFlags(header: Header, { flags }: Seen): void {
  const filled = [...flags].filter(([, values]) => values.size > 0);
  if (new Set(filled.flatMap(([, values]) => [...values])).size === 2 || header.flags.length > 0)
    header.flags.push(...filled.map(([column]) => column));
}

function columnsOf(seen: Map<Header, Seen>): Layout['columns'] {
  const columns = new Map<string, Layout['columns'][number]>();
  for (const [header, { examples }] of seen) {
    header.names.forEach((name, i) => {
      const example = typeof examples[i] === 'string' ? examples[i] : Array.isArray(examples[i]) ? '[…]' : '';
      if (name.trim() && (columns.get(name)?.role ?? 'ignore') === 'ignore')
        columns.set(name, { name, role: roleOf(header, i), example: example.slice(0, EXAMPLE_CHARACTERS) });
    });
  }
  return [...columns.values()];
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
  const seen = new Map<Header, Seen>();
  const dates = new DateOrderEvidence();
  let strong: string | undefined;
  let rows = 0;
  for await (const row of table.rows()) {
    rows++;
    if (isFault(row)) continue;
    const { header, where } = row;
    if (!seen.has(header))
      seen.set(header, { examples: [], flags: new Map(header.perhapsFlags.map((i) => [i, new Set()])) });
    observe(seen.get(header)!, row);
    dates.add(dateTextOf(row), where);
    strong ??= strongSeparatorIn(cellOf(row, 'tags')) ?? strongSeparatorIn(cellOf(row, 'rejected'));
  }
  for (const [header, found] of seen) settleFlags(header, found);

  const { timeZone, tagSeparator, dateOrder = dates.order } = reading;
  const textless = seen.size > 0 && ![...seen.keys()].some(hasText);
  const doubt = dateOrder ? undefined : dates.doubt;
  return {
    layout: {
      encoding: table.encoding,
      columns: columnsOf(seen),
      tagSeparator: tagSeparator ?? strong ?? ',',
      timeZone,
      dateOrder: dateOrder ?? null,
      rows,
    },
    conventions: {
      zone: timeZone,
      dateOrder: dateOrder ?? 'dmy',
      tagSeparator: tagSeparator ? separatorsFrom(tagSeparator) : usualSeparators(Boolean(strong)),
    },
    obstacle: textless ? new Problem('noTextColumn', { file }) : doubt && new Problem('ambiguousDates', doubt),
  };
}
