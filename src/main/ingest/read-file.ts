import { basename } from 'node:path';
import type { DateOrder, IncomingArticle, SkippedRow } from '../../shared/articles';
import { Problem } from '../../shared/problem';
import { isBlank, type Row } from './columns';
import { parseCsv } from './csv';
import { dateOrderOf } from './dates';
import { parseJsonLines } from './json-lines';
import { readText } from './read-text';
import type { Rows } from './rows';
import { separatorOf } from './tag-cells';
import { dateTextOf, toArticle } from './to-article';

const PARSERS: Record<string, (text: string, file: string) => Rows> = {
  '.csv': parseCsv,
  '.tsv': parseCsv,
  '.jsonl': parseJsonLines,
  '.ndjson': parseJsonLines,
};

export interface ReadOptions {
  zone: string;
  dateOrder?: DateOrder;
  /** Reads only ids and text, so that no other column can fail a row. */
  textOnly?: boolean;
}

export interface FileContents {
  articles: IncomingArticle[];
  skipped: SkippedRow[];
  unusedColumns: string[];
}

const whereIs = (file: string, line: number) => `${basename(file)}:${line}`;

function settleDateOrder(rows: Row[], file: string): DateOrder {
  const dates = rows.map(dateTextOf);
  const found = dateOrderOf(dates);
  if ('order' in found) return found.order;
  throw new Problem('ambiguousDates', {
    where: whereIs(file, rows[found.ambiguous]!.line),
    value: dates[found.ambiguous]!,
  });
}

/** A total or a note under a table: one cell that is neither text nor like an id. */
function isStray({ fields }: Row): boolean {
  const cells = Object.values(fields).filter((cell) => !isBlank(cell));
  const likeId =
    typeof fields.id === 'string' &&
    /^[\p{L}\p{N}][^\s:：]*$/u.test(fields.id) &&
    !/^(total|sum|合计|总计)$/i.test(fields.id);
  return !fields.title && !fields.body && cells.length <= 1 && !likeId;
}

const textOf = ({ line, fields: { id, title, body } }: Row): Row => ({ line, fields: { id, title, body } });

export function readArticles(file: string, { zone, dateOrder, textOnly }: ReadOptions): FileContents {
  const extension = /(\.\w+?)(?:\.gz)?$/.exec(file.toLowerCase())?.[1] ?? '';
  const parse = PARSERS[extension];
  if (!parse) throw new Problem('fileUnsupported', { file, extensions: Object.keys(PARSERS).join(', ') });
  const text = readText(file);
  if (text.trim() === '') throw new Problem('fileHasNoArticles', { file });
  const { rows: all, faults, unusedColumns } = parse(text, file);

  const isArticle = (row: Row) => parse !== parseCsv || !isStray(row);
  if (!textOnly)
    for (const { line } of all.filter((row) => !isArticle(row)))
      faults.push({ line, reason: { code: 'rowHasNoText' } });
  const rows = all.filter(isArticle).map((row) => (textOnly ? textOf(row) : row));
  const conventions = {
    zone,
    dateOrder: dateOrder ?? settleDateOrder(rows, file),
    tagSeparator: separatorOf(rows.flatMap(({ fields }) => [fields.tags, fields.rejected])),
  };
  const articles: IncomingArticle[] = [];
  for (const row of rows) {
    try {
      articles.push(toArticle(row, conventions));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      faults.push({ line: row.line, reason: error.detail });
    }
  }

  const skipped = faults
    .sort((a, b) => a.line - b.line)
    .map(({ line, reason }) => ({ where: whereIs(file, line), reason }));
  if (articles.length > 0) return { articles, skipped, unusedColumns };
  const [first] = skipped;
  throw first
    ? new Problem('fileHasOnlyBadRows', { file, where: first.where, cause: first.reason })
    : new Problem('fileHasNoArticles', { file });
}
