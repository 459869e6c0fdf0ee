import type { Article } from '../../shared/articles';
import { isBlank } from '../../shared/cells';

/** Plain names read best. A JSON list keeps those that an import would split, or take for a blank. */
const tagCell = (names: string[]) =>
  names.some((name) => /[,，、;；|｜[\]]/.test(name) || isBlank(name)) ? JSON.stringify(names) : names.join('; ');

const yesOrNo = (mark: boolean) => (mark ? 'yes' : 'no');

/** An article as a table's row. */
export const COLUMNS = {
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
  starred: ({ starred }) => yesOrNo(starred),
  archived: ({ archived }) => yesOrNo(archived),
} satisfies Record<string, (article: Article) => string>;
