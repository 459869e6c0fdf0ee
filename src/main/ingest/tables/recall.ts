// Knows a table again, so that a daily file is read as it was the day before.
import { hash } from 'node:crypto';
import { basename } from 'node:path';
import type { Layout, RememberedTable, TableOptions } from '../../../shared/importing';
import { plainName } from './column-names';

/** A table goes by its columns in any order, and its series by its name without dates or a download's number. */
export function identityOf(file: string, { columns }: Layout): Omit<RememberedTable, 'choices'> {
  const fileName = basename(file);
  const names = columns.map(({ name }) => plainName(name) || name).sort();
  const series = fileName
    .toLowerCase()
    .replaceAll(/(?<!\p{L})(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\p{L}*|\P{L}/gu, '');
  return { columnsKey: hash('sha256', JSON.stringify(names), 'base64url'), series, fileName };
}

/** Every role in a preview, chosen or guessed. An empty column that was left out showed nothing to judge, so it stays open. */
export const rolesShown = ({ columns }: Layout, chosen: TableOptions['columns'] = {}): TableOptions['columns'] =>
  Object.fromEntries(
    columns
      .filter(({ name, role, example }) => role !== 'ignore' || example || Object.hasOwn(chosen, name))
      .map(({ name, role }) => [name, role]),
  );

/** Whether a column that the remembered choices leave open has been given a role, which the analyst has not seen. */
export function hasNewRole({ columns }: Layout, { columns: known = {} }: TableOptions): boolean {
  const names = new Set(Object.keys(known).map(plainName));
  return columns.some(({ name, role }) => role !== 'ignore' && !names.has(plainName(name)));
}

/** `layout` is the table as it is read with no choices. */
export function recall(file: string, layout: Layout, remembered: RememberedTable[]): Layout['recalled'] {
  const { columnsKey, series } = identityOf(file, layout);
  const alike = remembered.filter((table) => table.columnsKey === columnsKey);
  const earlier = alike.find((table) => table.series === series) ?? alike[0];
  if (!earlier) return undefined;
  const { columns, tagSeparator, timeZone, encoding, dateOrder } = earlier.choices;
  // Another service may use the same columns, in another zone.
  if (earlier.series !== series) return { choices: { columns, tagSeparator }, isSure: !timeZone && !encoding };
  // What the file itself shows of the order of day and month stands.
  return { choices: { ...earlier.choices, dateOrder: layout.dateOrder ? undefined : dateOrder }, isSure: true };
}

export const hasChoices = (options: object) => Object.values(options).some((choice) => choice !== undefined);
