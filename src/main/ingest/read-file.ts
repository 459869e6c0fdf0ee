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

/** A total or a note under a table: a row with no text, and nothing else but one cell. */
const isStray = ({ fields }: Row) =>
  !fields.title && !fields.body && Object.values(fields).filter((cell) => !isBlank(cell)).length <= 1;

const textOf = ({ line, fields: { id, title, body } }: Row): Row => ({ line, fields: { id, title, body } });

export function readArticles(file: string, { zone, dateOrder, textOnly }: ReadOptions): FileContents {
  const extension = /(\.\w+?)(?:\.gz)?$/.exec(file.toLowerCase())?.[1] ?? '';
  const parse = PARSERS[extension];
  if (!parse) throw new Problem('fileUnsupported', { file, extensions: Object.keys(PARSERS).join(', ') });
  const text = readText(file);
  if (text.trim() === '') throw new Problem('fileHasNoArticles', { file });
  const { rows: all, faults } = parse(text, file);

  const rows = textOnly ? all.map(textOf) : all;
  const conventions = {
    zone,
    dateOrder: dateOrder ?? settleDateOrder(rows, file),
    tagSeparator: separatorOf(rows.flatMap(({ fields }) => [fields.tags, fields.rejected])),
  };
  const articles: IncomingArticle[] = [];
  for (const row of rows) {
    try {
      if (parse === parseCsv && !textOnly && isStray(row)) throw new Problem('rowHasNoText');
      articles.push(toArticle(row, conventions));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      faults.push({ line: row.line, reason: error.detail });
    }
  }

  const skipped = faults
    .sort((a, b) => a.line - b.line)
    .map(({ line, reason }) => ({ where: whereIs(file, line), reason }));
  if (articles.length > 0) return { articles, skipped };
  const [first] = skipped;
  throw first
    ? new Problem('fileHasOnlyBadRows', { file, where: first.where, cause: first.reason })
    : new Problem('fileHasNoArticles', { file });
}
