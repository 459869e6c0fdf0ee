import { parse } from 'csv-parse/sync';
import { isBlank } from '../../shared/cells';
import { companySchema, type CompanyNames } from '../../shared/companies';
import { foldText } from '../../shared/fold-text';
import { formatOf } from '../../shared/importing';
import { Problem } from '../../shared/problem';
import { readBytes } from './bytes';
import { decode, guessEncoding } from './decode';
import { MOST_LINES_ABOVE } from './tables/grid';

const HEADERS = {
  aliases:
    /^(alias(es)?|aka|othernames?|shortname|englishname|chinesename|别名|英文名(称)?|中文名(称)?|(公司)?全称|曾用名)$/,
  tickers: /^(tickers?|symbols?|(stock)?codes?|ric|(股票|证券)?代码)$/,
  name: /^(name|compan(y|ies)(name)?|issuer|security|(公司|股票|证券)?(名称|简称)|公司)$/,
};
const DELIMITERS = ['\t', ',', ';', '，', '|'];
const LIKE_TICKER = /^\$?([A-Z]{1,5}|\d{3,6})(\.[A-Z]{1,2})?$/;

async function linesIn(file: string): Promise<string[][]> {
  const bytes = await readBytes(file);
  if (formatOf(file) === 'workbook') {
    const { linesOf, visibleSheets } = await import('./tables/workbook');
    return (await visibleSheets(file, bytes)).slice(0, 1).flatMap((sheet) => linesOf(sheet).map(({ cells }) => cells));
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
    cells.forEach((cell, i) => {
      const role = roles ? roles[i] : LIKE_TICKER.test(cell.trim()) ? 'tickers' : 'name';
      const parts = role === 'name' ? [cell] : cell.split(/[;；|、]|[,，](?! ?(?:Inc|Ltd))/);
      if (role) found[role].push(...parts.map((part) => part.trim()).filter((part) => !isBlank(part)));
    });
    const [name = found.tickers[0], ...others] = found.name;
    return companySchema.safeParse({ name, aliases: [...others, ...found.aliases], tickers: found.tickers }).data ?? [];
  });
  if (companies.length === 0) throw new Problem('noCompanies', { file });
  return companies;
}
