import type { ExportedArticle } from '../../shared/articles';
import { isBlank } from '../../shared/cells';

/** Plain names read best. A JSON list keeps those that an import would split, or take for a blank. */
const tagCell = (names: string[]) =>
  names.some((name) => /[,，、;；|｜#[\]{}()]/.test(name) || isBlank(name) || name === '-1')
    ? JSON.stringify(names)
    : names.join('; ');

const yesOrNo = (mark: boolean) => (mark ? 'yes' : 'no');

/** An article as a table's row. */
const COLUMNS = {
  id: ({ id }) => id,
  source: ({ source }) => source,
  published: ({ published }) => published ?? '',
  title: ({ title }) => title,
  labels: ({ confirmed }) => tagCell(confirmed),
  suggested: ({ suggested }) => tagCell(suggested.map(({ name }) => name)),
  confidence: ({ suggested }) => suggested.map(({ confidence }) => confidence?.toFixed(2) ?? 'rule').join('; '),
  rejected: ({ rejected }) => tagCell(rejected),
  reviewed: ({ reviewed }) => yesOrNo(reviewed),
  url: ({ url }) => url ?? '',
  body: ({ body }) => body,
  analyst_note: ({ note }) => note,
  undecided: ({ undecided }) => tagCell(undecided),
  starred: ({ starred }) => yesOrNo(starred),
  archived: ({ archived }) => yesOrNo(archived),
  tag_descriptions: ({ descriptions }) => (descriptions ? JSON.stringify(descriptions) : ''),
} satisfies Record<string, (article: ExportedArticle) => string>;

type Column = keyof typeof COLUMNS;

export const COLUMN_NAMES = Object.keys(COLUMNS) as Column[];

/** Excel takes 32,767 characters a cell, and counts an emoji as two. */
const PIECE = /[^]{1,32000}(?<![\uD800-\uDBFF])/g;

/** A table's rows. What is too long for a cell goes on in further columns at the end, such as `body_2`. */
export class ArticleTable {
  /** For each column, the most pieces that any row so far has needed beyond its first. */
  private readonly further: number[];
  private width = 0;

  constructor(private readonly columns: Column[]) {
    this.further = columns.map(() => 0);
  }

  private names = () => [
    ...this.columns,
    ...this.columns.flatMap((name, i) => Array.from({ length: this.further[i]! }, (_, n) => `${name}_${n + 2}`)),
  ];

  header(): string[] {
    this.width = this.names().length;
    return this.names();
  }

  row(article: ExportedArticle): string[] {
    const pieces = this.columns.map((name): string[] => COLUMNS[name](article).match(PIECE) ?? ['']);
    const rest = pieces.flatMap((own, i) => {
      this.further[i] = Math.max(this.further[i]!, own.length - 1);
      return Array.from({ length: this.further[i] }, (_, n) => own[n + 1] ?? '');
    });
    return [...pieces.map(([first]) => first!), ...rest];
  }

  /** Whether a row has needed a column that the last header lacked, so that the table must be written again. */
  get hasOutgrownHeader(): boolean {
    return this.names().length > this.width;
  }
}
