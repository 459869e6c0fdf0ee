import type { IncomingArticle } from '../../../shared/articles';
import { isBlank } from '../../../shared/cells';
import type { DateOrder } from '../../../shared/importing';
import { Problem } from '../../../shared/problem';
import { checkLength, madeId, tidy } from '../article';
import { isRelativeDate, parseDate } from '../dates';
import { looksLikeHtml, readHtml } from '../html';
import { webLink } from '../links';
import { isNameOf, type Field } from './column-names';
import { TEXT_FIELDS, cellOf } from './columns';
import { decisionsOf } from './decisions';
import { isRecord } from './json-values';
import { dateTextOf } from './row-dates';
import type { Row } from './table';
import type { TagStyle } from './tag-cells';
import { descriptionsIn } from './tag-descriptions';

/** What is settled for a whole file before any row is read. */
export interface Conventions {
  zone: string;
  dateOrder: DateOrder;
  tagStyle: TagStyle;
}

function textOf(cell: unknown, field: Field): string {
  if (cell === undefined) return '';
  // A source may be an object with a name, and a body a list of paragraphs.
  const value = (field === 'source' && typeof cell === 'object' ? (isRecord(cell) ? cell.name : null) : cell) ?? '';
  if (field === 'body' && Array.isArray(value) && value.every((part) => typeof part === 'string'))
    return tidy(value.join('\n\n'));
  if (typeof value === 'object') throw new Problem('rowBadField', { field });
  return tidy(String(value as string));
}

const textIn = (row: Row, field: Field) => textOf(cellOf(row, field), field);

function optionalIn(row: Row, field: Field): string | null {
  const text = textIn(row, field);
  return isBlank(text) ? null : text;
}

function bodyOf(row: Row): string {
  const body = textIn(row, 'body');
  if (!isBlank(body)) return body;
  const summaries = row.header.fields.get('summary')?.map((column) => row.cells[column]);
  const summary = summaries?.find((cell) => typeof cell === 'string' && !isBlank(cell));
  return summary ? textOf(summary, 'summary') : body;
}

/** Such as "霁禾银行 (000001)". Empty if the text names the company already. */
function companyLine({ header, cells }: Row, text: string): string {
  const isCode = (column: number) => Number(isNameOf('code', header.names[column]!));
  const [name, ...codes] = (header.fields.get('company') ?? [])
    .toSorted((a, b) => isCode(a) - isCode(b))
    .flatMap((column) => (isBlank(cells[column]) ? [] : textOf(cells[column], 'company')));
  return !name || text.includes(name) ? '' : [name, ...codes.map((code) => `(${code})`)].join(' ');
}

/** A link may lie behind the title, or behind a word such as "Open" in its own column. */
function linkOf(row: Row): string | null {
  const behind = (field: Field) => webLink(row.links?.[row.header.fields.get(field)?.[0] ?? -1], undefined);
  const written = optionalIn(row, 'url');
  return written?.includes('://') ? written : (behind('url') ?? behind('title') ?? written);
}

function dateOf(row: Row, { zone, dateOrder }: Conventions) {
  const text = dateTextOf(row);
  const date = text ? parseDate(text, zone, dateOrder) : null;
  // When "14 hours ago" was is unknown, but the article is sound.
  if (date === undefined && !isRelativeDate(text)) throw new Problem('rowBadDate', { value: text.slice(0, 100) });
  return date;
}

/** Only the id and the text, so that no other column can fail the row. */
export function textOnly(row: Row): Row {
  const fields = new Map(
    [...row.header.fields].filter(([field]) => field === 'id' || field === 'company' || TEXT_FIELDS.includes(field)),
  );
  return { ...row, header: { ...row.header, fields, flags: [] } };
}

/** The row's source and date, or nothing where either cannot be read. */
export function originOf(row: Row, conventions: Conventions): Partial<IncomingArticle> {
  try {
    return { source: optionalIn(row, 'source'), published: dateOf(row, conventions)?.toMillis() ?? null };
  } catch {
    return {};
  }
}

/** Throws a `Problem` for a row that cannot be read. */
export function toArticle(row: Row, conventions: Conventions): IncomingArticle {
  if (row.header.fields.size === 0) throw new Problem('rowHasNoText');
  const [title, body] = [textIn(row, 'title'), bodyOf(row)];
  checkLength({ title, body });
  const date = dateOf(row, conventions);
  const url = linkOf(row);
  const company = companyLine(row, `${title}\n${body}`);
  const page = !row.header.isExport && looksLikeHtml(body) ? readHtml(body, url ?? undefined) : undefined;
  return {
    // The time as written, so that the id does not depend on the zone of the import.
    id: optionalIn(row, 'id') ?? madeId(title, company + body, url, date?.toISO({ includeOffset: false })),
    source: optionalIn(row, 'source'),
    // A search service marks the words that were searched for.
    title: row.header.isExport ? title : title.replaceAll(/<em>(.*?)<\/em>/g, '$1'),
    body: [company, page?.text ?? body].filter(Boolean).join('\n\n'),
    html: company ? undefined : page?.html,
    url,
    published: date?.toMillis() ?? null,
    note: textIn(row, 'note') || undefined,
    descriptions: descriptionsIn(cellOf(row, 'descriptions')),
    ...decisionsOf(row, conventions.tagStyle),
  };
}
