import type { TableOptions, Role } from '../../../shared/importing';
import { guessByName, plainName, type Field } from './column-names';

export interface Header {
  names: string[];
  /** Each field's columns, best first. Only tags, summaries and a company's name and code can have several. */
  fields: Map<Field, number[]>;
  /** The columns that are each one tag. */
  flags: number[];
  /** The user's choices, by column. */
  chosen: (Role | undefined)[];
  /** Tagwire's own export, whose text is never HTML. */
  isExport: boolean;
  /** In an export, the columns that hold the rest of a long cell, each with that cell's column. */
  continued: Map<number, number>;
  /** Whether a column of 0s and 1s may be a tag. In JSON it is far likelier a property. */
  mayHaveFlags: boolean;
  /** Whether its times of day are numbers with seconds, so that 512 is 00:05:12. */
  countsSeconds?: boolean;
  /** Whether an apostrophe has been put before whatever a spreadsheet would run. */
  defused?: boolean;
}

function chosenRoles(names: string[], chosen: TableOptions['columns'] = {}) {
  const byPlainName = new Map(Object.entries(chosen).map(([name, role]) => [plainName(name) || name, role]));
  if (byPlainName.size === 0) return [];
  return names.map((name) => (Object.hasOwn(chosen, name) ? chosen[name] : byPlainName.get(plainName(name))));
}

function continuedColumns(names: string[]): Map<number, number> {
  const columns = new Map(names.map((name, i) => [name, i]));
  return new Map(
    names.flatMap((name, i) => {
      const first = columns.get(/^(.+)_\d+$/.exec(name)?.[1] ?? '\0');
      return first === undefined ? [] : [[i, first] as const];
    }),
  );
}

/** The header as far as the user's choices and clear names tell it. `recogniseColumns` completes it from the values. */
export function headerOf(names: string[], choices: TableOptions['columns']): Header {
  const chosen = chosenRoles(names, choices);
  const guesses = names.flatMap((name, column) => {
    const role = chosen[column];
    if (role) return role === 'flag' || role === 'ignore' ? [] : { field: role, rank: -1, column };
    const guess = guessByName(name);
    return guess && guess.trust !== 'vague' ? { ...guess, column } : [];
  });
  const fields = new Map<Field, number[]>();
  for (const { field, column } of guesses.sort((a, b) => a.rank - b.rank))
    if (!fields.has(field)) fields.set(field, [column]);
  const isExport = fields.has('suggested') && fields.has('reviewed');
  return {
    names,
    fields,
    flags: [...chosen.keys()].filter((column) => chosen[column] === 'flag'),
    chosen,
    isExport,
    continued: isExport ? continuedColumns(names) : new Map(),
    mayHaveFlags: true,
  };
}

export const TEXT_FIELDS: Field[] = ['title', 'body', 'summary'];

export const hasText = ({ fields }: Header) => TEXT_FIELDS.some((field) => fields.has(field));

export function rolesOf({ names, fields, flags, continued }: Header): Role[] {
  const roles = names.map((): Role => 'ignore');
  for (const column of flags) roles[column] = 'flag';
  for (const [field, columns] of fields) for (const column of columns) roles[column] = field;
  for (const [column, first] of continued) roles[column] = roles[first]!;
  return roles;
}

export function cellOf({ header, cells }: { header: Header; cells: unknown[] }, field: Field): unknown {
  const column = header.fields.get(field)?.[0];
  return column === undefined ? undefined : cells[column];
}
