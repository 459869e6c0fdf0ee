// Tickers as terminals, brokers and exchanges write them.
import { plainText } from '../../../shared/fold-text';

export interface Ticker {
  /** In capitals, with any share class after a full stop. A Hong Kong code has no leading zeros. */
  symbol: string;
  /** Only of the markets whose codes are numbers, since one number stands for a different company in each. */
  market?: string;
}

const MARKETS = Object.entries({
  HK: 'HK HKG HKEX SEHK XHKG',
  SH: 'SH SS CG C1 SSE SHA SHSE XSHG',
  SZ: 'SZ CS C2 SZSE SHE XSHE',
  BJ: 'BJ BSE',
  JP: 'T JP JT TYO',
  KR: 'KS KQ KR KP KRX',
  TW: 'TW TT TWO TPE TWSE',
});
const MAINLAND = ['SH', 'SZ', 'BJ', 'CH', 'CN'];

export const marketOf = (exchange = '') =>
  MARKETS.find(([, names]) => names.split(' ').includes(exchange.toUpperCase()))?.[0];

/** A lone A, B or C is a share class, and any other letter an exchange. */
const FORMS = [
  /^(?<exchange>[a-z ]+): ?(?<symbol>.+)$/i,
  /^(?<exchange>SH|SZ|BJ|HK)\.?(?<symbol>\d+)$/i,
  /^(?<exchange>US)\.(?<symbol>[A-Z].+)$/,
  /^(?<symbol>\d+)[. -]?(?<exchange>[a-z][a-z\d]{0,3})$/i,
  /^(?<symbol>.+?)(?: (?<exchange>[a-z]{2})|\.(?:[a-z]{2,4}|[d-z])|-(?:US|GB|CA|DE|FR|AU))$/i,
];

export function readTicker(written: string): Ticker {
  const text = plainText(written)
    .text.trim()
    .replaceAll(/^[$<]|>$| equity$/gi, '');
  const { symbol = text, exchange = '' } = FORMS.map((form) => form.exec(text)?.groups).find(Boolean) ?? {};
  if (/^\d+$/.test(symbol)) {
    const market = marketOf(exchange);
    // Spreadsheets drop leading zeros.
    if (market === 'KR' || MAINLAND.includes(market ?? exchange.toUpperCase()))
      return { symbol: symbol.padStart(6, '0'), market };
    return { symbol: market === 'HK' || symbol.length < 6 ? String(Number(symbol)) : symbol, market };
  }
  const withClass = symbol
    .replace(/(_p|[./])$/, '')
    .replace(/^([A-Z]{2,})([a-c])$/, '$1.$2')
    .replace(/[-/ ](?=[a-z]$)/i, '.');
  return { symbol: withClass.toUpperCase() };
}

/** The ways in which news writes a symbol of letters. */
export function symbolSpellings(symbol: string): string[] {
  const [, root, shareClass] = /^(.+)\.([A-Z])$/.exec(symbol) ?? [];
  if (!shareClass) return [symbol];
  return [...['.', '-', '/'].map((mark) => root + mark + shareClass), root + shareClass.toLowerCase()];
}

/** Whether a cell with no header holds a ticker, and not a name. */
export const looksLikeTicker = (cell: string) =>
  /^(\$?([A-Z]{1,5}[a-c]?|\d{3,6})([./-][A-Z])?([.-][A-Z]{1,4})?|\d{1,6}\.[A-Za-z]{1,4}|(SH|SZ|BJ|HK|sh|sz|bj|hk)\.?\d{3,6}|[A-Z]+: ?[A-Z\d.]+|\S+ \w\w [Ee](quity|QUITY)|[A-Z\d/]+ (US|UN|UW|UQ|HK|CH|LN|JP|JT|GR|GY|FP|KS|TT))$/.test(
    cell.trim(),
  );
