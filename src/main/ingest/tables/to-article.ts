import { isBlank, restoreFormula } from '../../../shared/cells';
import type { DateOrder, FileArticle } from '../../../shared/importing';
import { Problem } from '../../../shared/problem';
import { checkLength, madeId, tidy } from '../article';
import { parseDate } from '../dates';
import { looksLikeHtml, readHtml } from '../html';
import { cellOf, type Field } from './columns';
import type { Row } from './table';
import { tagsIn } from './tag-cells';

const YES = /^(1|1[.,]0+|true|yes|y|x|是|[★⭐✓✔√]\uFE0F?|wahr|vrai)$/i;
const NO = /^(0|0[.,]0+|false|no|n|否|falsch|faux)$/i;

/** What is settled for a whole file before any row is read. */
export interface Conventions {
  zone: string;
  dateOrder: DateOrder;
  tagSeparator: RegExp;
}

const isScalar = (value: unknown): value is string | number | boolean =>
  typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';

function valueIn(row: Row, field: Field): unknown {
  const cell = cellOf(row, field);
  // News services often give a source as an object with a name.
  if (field === 'source' && typeof cell === 'object') return (cell as { name?: unknown } | null)?.name;
  return row.header.defused && typeof cell === 'string' ? restoreFormula(cell) : cell;
}

function textIn(row: Row, field: Field): string {
  const value = valueIn(row, field) ?? '';
  if (!isScalar(value)) throw new Problem('rowBadField', { field });
  return tidy(String(value));
}

const optionalIn = (row: Row, field: Field) => (isBlank(valueIn(row, field)) ? null : textIn(row, field));

/** A 0/1 cell: null where it is blank, and undefined where it is something else. */
export function flagIn(cell: unknown): boolean | null | undefined {
  if (isBlank(cell)) return null;
  const text = isScalar(cell) ? String(cell) : '';
  return /^([01]([.,]0+)?|true|false)$/i.test(text) ? YES.test(text) : undefined;
}

/** A yes or a no. Undefined where the cell is blank. */
function markIn(row: Row, field: Field): boolean | undefined {
  const mark = optionalIn(row, field);
  if (mark !== null && !YES.test(mark) && !NO.test(mark)) throw new Problem('rowBadField', { field });
  return mark === null ? undefined : YES.test(mark);
}

/** The date's cell, joined to a time of day that has a column of its own. */
export function dateTextOf(row: Row): string {
  const [day, clock] = [cellOf(row, 'published'), cellOf(row, 'time')].map((cell) =>
    isBlank(cell) ? '' : isScalar(cell) ? String(cell).trim() : '{…}',
  ) as [string, string];
  const clockAlone = /^\d\d?:\d\d/.test(clock);
  if (!day) return clockAlone ? '' : clock;
  return clockAlone && !day.includes(':') ? `${day} ${clock}` : day;
}

function decisionsOf(row: Row, { tagSeparator }: Conventions) {
  const flags = row.header.flags.map((i) => ({ name: row.header.names[i]!.trim(), flag: flagIn(row.cells[i]) }));
  const flagged = (value?: boolean | null) => flags.filter(({ flag }) => flag === value).map(({ name }) => name);
  const [unreadable] = flagged(undefined);
  if (unreadable) throw new Problem('rowBadField', { field: unreadable });
  const tags = tagsIn(valueIn(row, 'tags'), tagSeparator);
  const complete = flags.length > 0 ? flagged(null).length === 0 : tags !== null;
  const reviewed = markIn(row, 'reviewed') ?? complete;
  return {
    confirmed: [...(tags ?? []), ...flagged(true)],
    // On a reviewed article, a 0 says no more than the tag's absence.
    rejected: tagsIn(valueIn(row, 'rejected'), tagSeparator) ?? (reviewed ? [] : flagged(false)),
    reviewed,
  };
}

/** Only the id and the text, so that no other column can fail the row. */
export function textOnly(row: Row): Row {
  const fields = new Map([...row.header.fields].filter(([field]) => ['id', 'title', 'body'].includes(field)));
  return { ...row, header: { ...row.header, fields, flags: [] } };
}

/** Throws a `Problem` for a row that cannot be read. */
export function toArticle(row: Row, conventions: Conventions): FileArticle {
  if (row.header.fields.size === 0) throw new Problem('rowHasNoText');
  const [title, body] = [textIn(row, 'title'), textIn(row, 'body')];
  checkLength({ title, body });
  const dateText = dateTextOf(row);
  const date = dateText ? parseDate(dateText, conventions.zone, conventions.dateOrder) : null;
  if (date === undefined) throw new Problem('rowBadDate', { value: dateText.slice(0, 100) });
  const url = optionalIn(row, 'url');
  const page = !row.header.isExport && looksLikeHtml(body) ? readHtml(body, url ?? undefined) : undefined;
  return {
    // The time as written, so that the id does not depend on the zone of the import.
    id: optionalIn(row, 'id') ?? madeId(title, body, url, date?.toISO({ includeOffset: false })),
    source: optionalIn(row, 'source'),
    title,
    body: page?.text ?? body,
    html: page?.html,
    url,
    published: date?.toMillis() ?? null,
    note: textIn(row, 'note') || undefined,
    starred: markIn(row, 'starred'),
    archived: markIn(row, 'archived'),
    ...decisionsOf(row, conventions),
  };
}
