import { foldText } from '../../shared/fold-text';

/** The usual names of each field, best first. */
const NAMES = {
  id: ['id', 'guid', 'articleid', 'newsid', '编号', '序号'],
  source: ['source', '来源'],
  title: ['title', 'headline', '标题', '新闻标题'],
  body: [
    'body',
    'text',
    'content',
    '正文',
    '内容',
    '新闻内容',
    'fulltext',
    'article',
    'story',
    '全文',
    'summary',
    'description',
    '摘要',
  ],
  url: ['url', 'link', '链接', '网址'],
  published: [
    'published',
    'publishedat',
    'publisheddate',
    'pubdate',
    'datetime',
    'date',
    'timestamp',
    '发布时间',
    '发布日期',
    '日期',
  ],
  time: ['time', '时间'],
  // Not "category": a publisher's categories are no decisions of the analyst's.
  tags: ['labels', 'tags', 'label', 'tag', '标签'],
  rejected: ['rejected'],
  suggested: ['suggested'],
  confidence: ['confidence'],
  reviewed: ['reviewed', '已审核'],
} as const;

export type Field = keyof typeof NAMES;

/** One article's cells, under the fields that they were recognised as. */
export interface Row {
  line: number;
  fields: Partial<Record<Field, unknown>>;
  /** From a table's 0/1 columns. Null where the cell is blank. */
  flags?: Map<string, boolean | null>;
}

/** Where each recognised field is among the headers. Case, width, spaces and punctuation do not matter. */
export function findFields(headers: string[]): Map<Field, number> {
  const plain = headers.map((header) => foldText(header.slice(0, 100)).replaceAll(/[^\p{L}\p{N}]/gu, ''));
  const found = new Map<Field, number>();
  for (const [field, names] of Object.entries(NAMES)) {
    const position = names.map((name) => plain.indexOf(name)).find((index) => index >= 0);
    if (position !== undefined) found.set(field as Field, position);
  }
  return found;
}

export const hasText = (fields: Map<Field, number>) => fields.has('title') || fields.has('body');

/** The headers that no field has taken. */
export function unusedHeaders(headers: string[], taken: Iterable<number>): string[] {
  const positions = new Set(taken);
  return headers.filter((header, i) => !positions.has(i) && header.trim() !== '');
}

export const pickFields = (fields: Map<Field, number>, cells: unknown[]): Row['fields'] =>
  Object.fromEntries([...fields].map(([field, position]) => [field, cells[position]]));

/** What people and programs write in a cell that has no value. */
export const isBlank = (value: unknown) =>
  value == null || (typeof value === 'string' && /^\s*(|-+|—|#?n\/a|null|none|nan|nat|\\n)\s*$/i.test(value));
