// Finds the articles in JSON of any shape, and makes each a flat row.
import type { TableOptions } from '../../../shared/importing';
import { guessByName } from './column-names';
import { hasText, headerOf } from './columns';
import { isRecord } from './json-values';
import { choicesIn, plainRecord } from './labelling-tools';

type Chosen = TableOptions['columns'];
type Cell = [name: string, value: unknown];

/** How far into wrapping objects, such as {"data": {"items": […]}}, the articles and their fields are looked for. */
const DEEPEST = 5;

/** A nested object gives columns such as `content.title`, if it holds anything of use. */
function cellsOf(record: Record<string, unknown>, chosen: Chosen, path = '', depth = 1): Cell[] {
  const isChosen = (name: string) => (chosen?.[name] ?? 'ignore') !== 'ignore';
  const cells: Cell[] = [];
  for (const key in record) {
    const [name, own] = [path + key, record[key]];
    // NewsML has a title for each language.
    const value: unknown =
      Array.isArray(own) && isRecord(own[0]) && guessByName(name)?.field === 'title' ? own[0] : own;
    const isWhole =
      !isRecord(value) ||
      depth === DEEPEST ||
      isChosen(name) ||
      ['tags', 'descriptions'].includes(guessByName(name)?.field ?? '') ||
      choicesIn(value);
    const inner = isWhole ? [] : cellsOf(value, chosen, `${name}.`, depth + 1);
    if (inner.some(([part]) => guessByName(part) ?? isChosen(part))) for (const cell of inner) cells.push(cell);
    else cells.push([name, value]);
  }
  return cells;
}

export const flatRecord = (record: Record<string, unknown>, chosen: Chosen) => cellsOf(plainRecord(record), chosen);

const named = (names: unknown[], cells: unknown[]) =>
  Object.fromEntries(names.map((name, i) => [String(name), cells[i]]));

/** Hugging Face's rows, with the names that its features give to the numbers of tags. */
function withTagNames(features: unknown[], rows: unknown[]): unknown[] {
  const tags = features.filter(isRecord).flatMap(({ name, type }) => {
    const { names } =
      [type]
        .flat()
        .filter(isRecord)
        .map((one) => (isRecord(one.feature) ? one.feature : one))[0] ?? {};
    return Array.isArray(names) ? [{ name: String(name), names: names as unknown[] }] : [];
  });
  return rows.map((item) => {
    if (!isRecord(item) || !isRecord(item.row)) return item;
    const row = { ...item.row };
    for (const { name, names } of tags)
      row[name] = Array.isArray(row[name]) ? row[name].map((i) => names[Number(i)]) : names[Number(row[name] ?? -1)];
    return row;
  });
}

/** The rows of a table that is not written as a list of objects, as pandas, Tushare and Hugging Face write theirs. */
function tableIn(value: Record<string, unknown>, chosen: Chosen): unknown[] | undefined {
  const [names, rows] = [value.columns ?? value.fields, value.data ?? value.items ?? value.rows];
  if (Array.isArray(names) && Array.isArray(rows) && rows.every(Array.isArray))
    return rows.map((row) => named(names, row));
  if (Array.isArray(value.features) && Array.isArray(rows)) return withTagNames(value.features, rows);

  const parts = Object.values(value);
  if (parts.length === 0 || !parts.every((part) => typeof part === 'object' && part !== null)) return undefined;
  const keys = Object.keys(parts[0] as object);
  const isEven = parts.every((part) => Object.keys(part).length === keys.length && keys.every((key) => key in part));
  const byKey = (key: string) => parts.map((part) => (part as Record<string, unknown>)[key]);
  // Each key is a column, and holds its cells by their row.
  if (
    isEven &&
    hasText(headerOf(Object.keys(value), chosen)) &&
    keys.some((key) => !byKey(key).every(isRecord)) &&
    keys.every((key) => /\d/.test(key))
  )
    return keys.map((key) => named(Object.keys(value), byKey(key)));
  // Each key is a row's number or id.
  return parts.every(isRecord) && Object.keys(value).every((key) => /\d/.test(key)) ? parts : undefined;
}

function listsIn(value: unknown, chosen: Chosen, depth = 0): unknown[][] {
  if (Array.isArray(value)) return value.some(isRecord) ? [value] : [];
  if (!isRecord(value) || depth === DEEPEST) return [];
  const table = tableIn(value, chosen);
  return table ? [table] : Object.values(value).flatMap((part) => listsIn(part, chosen, depth + 1));
}

const headerIn = (record: unknown, chosen: Chosen) =>
  headerOf(isRecord(record) ? flatRecord(record, chosen).map(([name]) => name) : [], chosen);

/** The articles that an object wraps: its longest list of them, and any list like it, as when there is one for each ticker. */
export function wrappedRecords(value: unknown, chosen: Chosen): unknown[] | undefined {
  const lists = listsIn(value, chosen)
    .map((list) => ({ list, header: headerIn(list.find(isRecord), chosen) }))
    .filter(({ header }) => hasText(header));
  const [best] = lists.toSorted((a, b) => b.list.length - a.list.length);
  const isAlike = (names: string[]) =>
    names.filter((name) => best!.header.names.includes(name)).length > best!.header.names.length / 2;
  return best && lists.flatMap(({ list, header }) => (isAlike(header.names) ? list : []));
}

export function recordsIn(value: unknown, chosen: Chosen): unknown[] {
  if (Array.isArray(value)) return value.flat();
  const header = headerIn(value, chosen);
  const isArticle = (['title', 'body', 'id'] as const).every((field) => header.fields.has(field));
  if (isArticle && !tableIn(value as Record<string, unknown>, chosen)) return [value];
  const [longest] = hasText(header) ? [] : listsIn(value, chosen).sort((a, b) => b.length - a.length);
  return wrappedRecords(value, chosen) ?? longest ?? [value];
}
