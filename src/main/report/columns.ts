import type { Article } from '../../shared/articles';
import { isBlank } from '../../shared/cells';

/** Plain names read best. A JSON list keeps those that an import would split, or take for a blank. */
const tagCell = (names: string[]) =>
  names.some((name) => /[,，、;；|｜[\]]/.test(name) || isBlank(name)) ? JSON.stringify(names) : names.join('; ');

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
  reviewed: ({ reviewed }) => (reviewed ? 'yes' : 'no'),
  url: ({ url }) => url ?? '',
  body: ({ body }) => body,
  analyst_note: ({ note }) => note,
} satisfies Record<string, (article: Article) => string>;
