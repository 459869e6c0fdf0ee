import { parse } from 'csv-parse/sync';
import { isBlank } from '../../shared/cells';
import { companySchema, splitNames, type CompanyNames } from '../../shared/companies';
import { HIDDEN, foldText } from '../../shared/fold-text';
import { formatOf } from '../../shared/importing';
import { Problem } from '../../shared/problem';
import { ONLY_AN_ENDING } from '../ml/companies/names';
import { looksLikeTicker } from '../ml/companies/tickers';
import { readBytes } from './bytes';
import { decode, guessEncoding } from './decode';
import { MOST_LINES_ABOVE, SOURCE_NOTE } from './tables/grid';
import { sheetsIn } from './tables/spreadsheet';

const HEADERS = {
  aliases:
    /^(alias(es)?|aka|othernames?|(short|long|full|legal|english|chinese)(company)?name|别名|英文(名称?|简称|全称)|中文名称?|(公司)?全称|曾用名)$/,
  tickers:
    /^((bbg|bloomberg|act|stock)?(tickers?|symbols?)|(stock|security|bbg|bloomberg|reuters)?codes?|(identifier|reuters)?ric|identifier|(股票|证券|股份|公司|[abh]股|wind|ts|彭博|路透)?代[码号]|tscode)$/,
  name: /^(name(ofsecurities)?|(compan(y|ies)|issuer|security|stock|instrument)(common)?(name)?|(公司|股票|证券|股份|[abh]股|中文)?(名称|简称)|公司)$/,
};
const DELIMITERS = ['\t', ',', ';', '，', '|'];

/** Exchanges pad short names with spaces and wide letters, and exports guard a code's zeros with quotation marks. */
const tidy = (cell: string) =>
  cell
    .replaceAll(HIDDEN, '')
    .replaceAll(/[０-９Ａ-Ｚａ-ｚ＊．－]/g, (wide) => wide.normalize('NFKC'))
    .replaceAll(/(?<=\p{Script=Han})\s+(?=\p{Script=Han}|[ABH]\s*$)/gu, '')
    .replaceAll(/\s+/g, ' ')
    .replaceAll(/\p{Cc}/gu, '')
    .trim()
    .replace(/^="(.*)"$|^'(\d+)$/, '$1$2');

/** A comma that was not quoted parts "Quillmere, Inc." into two cells. */
const rejoined = (cells: string[]) =>
  cells.flatMap((cell, i) => {
    const isEnding = (at: number) => at > 0 && ONLY_AN_ENDING.test(cells[at] ?? '') && !/^[A-Z]{1,2}$/.test(cells[at]!);
    return isEnding(i) ? [] : isEnding(i + 1) ? `${cell}, ${cells[i + 1]}` : cell;
  });

async function linesIn(file: string): Promise<string[][]> {
  const bytes = await readBytes(file);
  const sheets = formatOf(file) === 'workbook' ? await sheetsIn(file, bytes) : undefined;
  if (sheets) {
    const all = sheets.map(({ lines }) => lines.map(({ cells }) => cells));
    // A cover sheet may come first.
    return all.find((lines) => lines.slice(0, MOST_LINES_ABOVE).some(countHeaders)) ?? all[0] ?? [];
  }
  const text = decode(bytes, guessEncoding(bytes, file)).replaceAll(/\r+\n?/g, '\n');
  const readings = DELIMITERS.map((delimiter) =>
    parse(text, { delimiter, relax_column_count: true, relax_quotes: true, skip_records_with_error: true }),
  );
  const worth = (lines: string[][]) =>
    Math.max(...lines.slice(0, MOST_LINES_ABOVE).map(countHeaders)) * lines.length +
    lines.filter((cells) => cells.length > 1).length;
  return readings.reduce((best, lines) => (worth(lines) > worth(best) ? lines : best));
}

const roleOf = (header: string) =>
  (Object.keys(HEADERS) as (keyof CompanyNames)[]).find((role) =>
    HEADERS[role].test(foldText(header).replaceAll(/[^\p{L}]/gu, '')),
  );

const countHeaders = (cells: string[]) => cells.filter(roleOf).length;

/** With no header, each line is a company's name and then its other names and tickers. */
export async function readWatchlist(file: string): Promise<CompanyNames[]> {
  const lines = await linesIn(file);
  const counts = lines.slice(0, MOST_LINES_ABOVE).map(countHeaders);
  const headerLine = counts.indexOf(Math.max(1, ...counts));
  const roles = lines[headerLine]?.map(roleOf);

  const companies = lines.slice(headerLine + 1).flatMap((cells) => {
    const found: Record<keyof CompanyNames, string[]> = { name: [], aliases: [], tickers: [] };
    const tidied = cells.map(tidy);
    const [only = '', other] = tidied.filter((cell) => /[\p{L}\p{N}]/u.test(cell));
    if (!only || (!other && SOURCE_NOTE.test(only))) return [];
    (roles && cells.length <= roles.length ? tidied : rejoined(tidied)).forEach((cell, i) => {
      const role = roles ? roles[i] : looksLikeTicker(cell) ? 'tickers' : 'name';
      if (role) found[role].push(...(role === 'name' ? [cell] : splitNames(cell)).filter((part) => !isBlank(part)));
    });
    // In a line such as "CATL,3750 HK Equity", the first cell only looks like a ticker.
    if (!roles && found.name.length === 0 && found.tickers.length > 1 && /^[A-Z]{3,}$/.test(found.tickers[0]!))
      found.name.push(found.tickers.shift()!);
    const [name = found.tickers[0], ...aliases] = [...found.name, ...found.aliases];
    return companySchema.safeParse({ name, aliases, tickers: found.tickers }).data ?? [];
  });
  if (companies.length === 0) throw new Problem('noCompanies', { file });
  return companies;
}
