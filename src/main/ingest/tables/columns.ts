import { foldText } from '../../../shared/fold-text';
import type { TableOptions, Role } from '../../../shared/importing';

export type Field = Exclude<Role, 'flag' | 'ignore'>;

/** The usual names of each field, best first. */
const NAMES: Record<Field, string[]> = {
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
  starred: ['starred', 'star', '星标', '已加星', '已加星标', '收藏'],
  archived: ['archived', '已归档', '归档'],
  note: ['analystnote'],
};

export interface Header {
  names: string[];
  fields: Map<Field, number>;
  /** The columns that are each one tag. */
  flags: number[];
  /** The columns that are tags if they turn out to hold only 0s and 1s. */
  perhapsFlags: number[];
  /** Tagwire's own export, whose text is never HTML. */
  isExport: boolean;
  /** Whether an apostrophe has been put before whatever a spreadsheet would run. */
  defused?: boolean;
}

const plain = (header: string) => foldText(header.slice(0, 100)).replaceAll(/[^\p{L}\p{N}]/gu, '');

/** What the user chose outranks the usual names. Case, width, spaces and punctuation do not matter. */
export function headerOf(names: string[], chosen: TableOptions['columns'] = {}): Header {
  const plainNames = names.map(plain);
  const byPlainName = new Map(Object.entries(chosen).map(([name, role]) => [plain(name) || name, role]));
  const roles = names.map((name, i) => (Object.hasOwn(chosen, name) ? chosen[name] : byPlainName.get(plainNames[i]!)));
  const open = plainNames.map((name, i) => (roles[i] ? '' : name));

  const fields = new Map<Field, number>();
  for (const [field, usual] of Object.entries(NAMES) as [Field, string[]][]) {
    const position = [roles.indexOf(field), ...usual.map((name) => open.indexOf(name))].find((index) => index >= 0);
    if (position !== undefined) fields.set(field, position);
  }
  const taken = new Set(fields.values());
  const columns = [...names.keys()];
  return {
    names,
    fields,
    flags: columns.filter((i) => roles[i] === 'flag'),
    perhapsFlags: fields.has('tags') ? [] : columns.filter((i) => !roles[i] && !taken.has(i) && names[i]!.trim()),
    isExport: fields.has('suggested') && fields.has('reviewed'),
  };
}

export const hasText = ({ fields }: Header) => fields.has('title') || fields.has('body');

export const roleOf = ({ fields, flags }: Header, column: number): Role =>
  flags.includes(column) ? 'flag' : ([...fields].find(([, position]) => position === column)?.[0] ?? 'ignore');

export const cellOf = ({ header, cells }: { header: Header; cells: unknown[] }, field: Field): unknown =>
  cells[header.fields.get(field) ?? -1];
