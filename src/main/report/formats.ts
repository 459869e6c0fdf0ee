import { stringify } from 'csv-stringify/sync';
import { toRecord, type Article } from '../../shared/articles';

export interface Format {
  header: string;
  rows: (articles: Article[]) => string;
}

export const jsonLines: Format = {
  header: '',
  rows: (articles) => articles.map((article) => `${JSON.stringify(toRecord(article))}\n`).join(''),
};

/** Plain names read best. A JSON list keeps those that an import would split, or take for a blank. */
function tagCell(names: string[]): string {
  const needsList = names.some((name) => /[,，、;；|｜[\]]|^(-+|—|#?n\/a|null|none|nan|nat|\\n)$/i.test(name));
  return needsList ? JSON.stringify(names) : names.join('; ');
}

/** An apostrophe stops a spreadsheet from running a cell. One that is there already is doubled, so that an import can undo this. */
const asText = (cell: string) => cell.replace(/^(?='*[=+\-@＝＋－＠])/, "'");

const COLUMNS: Record<string, (article: Article) => string> = {
  id: ({ id }) => id,
  source: ({ source }) => source,
  published: ({ published }) => published ?? '',
  title: ({ title }) => title,
  labels: ({ confirmed }) => tagCell(confirmed),
  suggested: ({ suggested }) => tagCell(suggested.map(({ name }) => name)),
  confidence: ({ suggested }) => suggested.map(({ confidence }) => confidence.toFixed(2)).join('; '),
  rejected: ({ rejected }) => tagCell(rejected),
  reviewed: ({ reviewed }) => (reviewed ? 'yes' : 'no'),
  url: ({ url }) => url ?? '',
  body: ({ body }) => body,
};

// Every cell is quoted, since Excel in some locales would split an unquoted one at a semicolon.
const lines = (rows: string[][]) => stringify(rows, { record_delimiter: 'windows', quoted: true });

export const csv: Format = {
  // Excel reads UTF-8 only after a byte-order mark.
  header: `\uFEFF${Object.keys(COLUMNS).join(',')}\r\n`,
  rows: (articles) => lines(articles.map((article) => Object.values(COLUMNS).map((cell) => asText(cell(article))))),
};
