import { z } from 'zod';
import type { IncomingArticle } from './articles';
import type { Message } from './messages';

export const DATE_ORDERS = ['dmy', 'mdy', 'ymd'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** What a table's column can hold. A `summary` stands in for an empty body, a `company` is named above a text that does not name it, a `flag` is one tag, as 0s and 1s, and an `answer` accepts, rejects or ignores the row's tags. */
export const ROLES = [
  'title',
  'body',
  'summary',
  'tags',
  'flag',
  'published',
  'time',
  'id',
  'source',
  'company',
  'url',
  'answer',
  'reviewed',
  'rejected',
  'undecided',
  'starred',
  'archived',
  'suggested',
  'confidence',
  'note',
  'descriptions',
  'ignore',
] as const;
export type Role = (typeof ROLES)[number];

export const FILE_MARKS = ['starred', 'archived'] as const;
export type Marks = Pick<IncomingArticle, (typeof FILE_MARKS)[number]>;

/** How to read a table. Whatever is absent is worked out from the file. */
export const tableOptionsSchema = z.object({
  encoding: z.string().max(40).optional(),
  /** By header. */
  columns: z.record(z.string(), z.enum(ROLES)).optional(),
  /** Each of its characters parts tags. */
  tagSeparator: z.string().min(1).max(10).optional(),
  timeZone: z.string().optional(),
  dateOrder: z.enum(DATE_ORDERS).optional(),
});
export type TableOptions = z.infer<typeof tableOptionsSchema>;

/** How the analyst had a table read, which holds for the next one with the same columns. */
export interface RememberedTable {
  columnsKey: string;
  /** What the names of a daily file have in common. */
  series: string;
  fileName: string;
  choices: TableOptions;
}

/** How a table will be read. */
export interface Layout {
  /** Null for a workbook, which has no choice of one. */
  encoding: string | null;
  columns: { name: string; role: Role; example: string }[];
  tagSeparator: string;
  timeZone: string;
  /** Null where no date depends on it, or nothing settles it. */
  dateOrder: DateOrder | null;
  rows: number;
  /** The choices that were taken from an earlier table. `isSure` if there is no need to ask again. */
  recalled?: { choices: TableOptions; isSure: boolean };
}

export interface SkippedRow {
  where: string;
  reason: Message;
}

export interface Preview extends Layout {
  articles: Pick<IncomingArticle, 'id' | 'title' | 'body' | 'published' | 'confirmed'>[];
  skipped: SkippedRow[];
  /** What would stop the import. */
  obstacle: Message | null;
}

export interface ImportCounts {
  added: number;
  updated: number;
  unchanged: number;
}

export interface ImportResult extends ImportCounts {
  skipped: SkippedRow[];
  /** Columns that were not recognised, and so not imported. */
  unusedColumns: string[];
  /** How many of the imported articles the active model suggested a tag for. */
  tagged: number;
  notes: Message[];
}

export const EXTENSIONS = {
  csv: ['csv', 'tsv', 'tab'],
  jsonLines: ['jsonl', 'ndjson'],
  json: ['json'],
  workbook: ['xlsx', 'xlsm', 'xlsb', 'xls'],
  fastText: ['train', 'valid', 'test', 'ft'],
  text: ['txt', 'text'],
  markdown: ['md', 'markdown'],
  page: ['html', 'htm', 'xhtml'],
  pdf: ['pdf'],
  word: ['docx'],
  rtf: ['rtf'],
  email: ['eml'],
  mailbox: ['mbox', 'mbx'],
  feed: ['xml', 'rss', 'atom', 'rdf'],
};
export type FileFormat = keyof typeof EXTENSIONS;

export function formatOf(file: string): FileFormat | undefined {
  // Apple Mail exports a folder, with a file in it that is named just "mbox".
  const extension = /(?:\.|(?:^|[/\\])(?=mbox$))(\w+?)(?:\.gz)?$/.exec(file.toLowerCase())?.[1] ?? '';
  return (Object.keys(EXTENSIONS) as FileFormat[]).find((format) => EXTENSIONS[format].includes(extension));
}
