import { hash } from 'node:crypto';
import type { DateOrder, IncomingArticle } from '../../shared/articles';
import { Problem } from '../../shared/problem';
import { isBlank, type Field, type Row } from './columns';
import { parseDate } from './dates';
import { tagsIn } from './tag-cells';

const MOST_CHARACTERS = 20_000_000;
const YES = /^(1|1[.,]0|true|yes|y|x|是|wahr|vrai)$/i;
const NO = /^(0|0[.,]0|false|no|n|否|falsch|faux)$/i;

/** What is settled for a whole file before any row is read. */
export interface Conventions {
  zone: string;
  dateOrder: DateOrder;
  tagSeparator: RegExp;
}

function textIn({ fields }: Row, field: Field): string {
  const value = fields[field] ?? '';
  if (typeof value !== 'string' && typeof value !== 'number' && typeof value !== 'boolean')
    throw new Problem('rowBadField', { field });
  return Buffer.from(String(value))
    .toString()
    .replaceAll(/\r+\n?/g, '\n')
    .replaceAll('\0', '')
    .trim();
}

const optionalIn = (row: Row, field: Field) => (isBlank(row.fields[field]) ? null : textIn(row, field));

/** News services often give an object with a name. */
function sourceOf(row: Row): string | null {
  const { source } = row.fields;
  const name = typeof source === 'object' ? (source as { name?: unknown } | null)?.name : source;
  return optionalIn({ ...row, fields: { source: name } }, 'source');
}

/** The date's cell, joined to a time of day that has a column of its own. */
export function dateTextOf({ fields: { published, time } }: Row): string {
  const [day, clock] = [published, time].map((cell) =>
    isBlank(cell) ? '' : typeof cell === 'string' ? cell.trim() : JSON.stringify(cell),
  ) as [string, string];
  const clockAlone = /^\d\d?:\d\d/.test(clock);
  if (!day) return clockAlone ? '' : clock;
  return clockAlone && !day.includes(':') ? `${day} ${clock}` : day;
}

function decisionsOf(row: Row, { tagSeparator }: Conventions) {
  const flagged = (value: boolean | null) =>
    [...(row.flags ?? [])].filter(([, flag]) => flag === value).map(([name]) => name.trim());
  const tags = tagsIn(row.fields.tags, tagSeparator);
  const complete = row.flags ? flagged(null).length === 0 : tags !== null;
  const mark = optionalIn(row, 'reviewed');
  if (mark !== null && !YES.test(mark) && !NO.test(mark)) throw new Problem('rowBadField', { field: 'reviewed' });
  const reviewed = mark === null ? complete : YES.test(mark);
  return {
    confirmed: tags ?? flagged(true),
    // On a reviewed article, a 0 says no more than the tag's absence.
    rejected: tagsIn(row.fields.rejected, tagSeparator) ?? (reviewed ? [] : flagged(false)),
    reviewed,
  };
}

/** Throws a `Problem` for a row that cannot be read. */
export function toArticle(row: Row, conventions: Conventions): IncomingArticle {
  const [title, body] = [textIn(row, 'title'), textIn(row, 'body')];
  if (title.length + body.length > MOST_CHARACTERS) throw new Problem('rowTooLong', { limit: MOST_CHARACTERS });
  const dateText = dateTextOf(row);
  const date = dateText ? parseDate(dateText, conventions.zone, conventions.dateOrder) : null;
  if (date === undefined) throw new Problem('rowBadDate', { value: dateText.slice(0, 100) });
  const url = optionalIn(row, 'url');
  // The time as written, so that the id does not depend on the zone of the import.
  const madeId = () =>
    `tw-${hash('sha256', JSON.stringify([title, body, url, date?.toISO({ includeOffset: false })])).slice(0, 16)}`;
  return {
    id: optionalIn(row, 'id') ?? madeId(),
    source: sourceOf(row),
    title,
    body,
    url,
    published: date?.toMillis() ?? null,
    ...decisionsOf(row, conventions),
  };
}
