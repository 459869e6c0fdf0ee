// Tells a ticker from a word, a time or an amount.
import { eng } from 'stopword';
import { lineOf, type Spot, type Verdict } from './spot';
import { marketOf, type Ticker } from './tickers';

/** Capitals that are words or common abbreviations far more often than tickers. */
const EVERYDAY = new Set([
  ...eng,
  ...`ai so go no us pm am tv ev ip pc pe uk eu ceo cfo cto ipo gdp etf eps esg usa cpi ppi pmi lng lpg fed sec gmt est
    utc usd eur ar vr hr pr et fx api cpu gpu led pcb cpo dram roe suv app one new air gold oil`.split(/\s+/),
]);
const EXCHANGE_BEFORE =
  /(NYSE|NASDAQ|AMEX|LSE|TSX|ASX|HKEX|HKG|SEHK|SSE|SZSE|TYO|KRX|TWSE|ticker|symbol|code|代码|代号) ?:? ?$/i;

export const isEveryday = (symbol: string) => symbol.length === 1 || EVERYDAY.has(symbol.toLowerCase());

const isInBrackets = ({ before, after }: Spot) => /[(<[]$/.test(before) && /^[)>\]]/.test(after);

/** $ON, (ON), <ON>, NYSE: ON, ON.O or ON US Equity. */
export const isMarked = (spot: Spot) =>
  spot.before.endsWith('$') ||
  EXCHANGE_BEFORE.test(spot.before) ||
  isInBrackets(spot) ||
  /^(\.(US|OQ|[NOL])\b(?!\.\w)| [A-Z]{2} Equity)/.test(spot.after);

export function judgeSymbol(symbol: string, spot: Spot): Verdict {
  if (spot.found !== symbol) return 'no';
  if (isMarked(spot)) return 'sure';
  if (isEveryday(symbol)) return 'no';
  // In a headline that is all capitals, any word looks like a ticker.
  const line = lineOf(spot);
  return /[./-]/.test(symbol) || /\p{Ll}|\p{Script=Han}/u.test(line) || !line.trim().includes(' ')
    ? 'sure'
    : 'doubtful';
}

const isPartOfAmount = ({ before, after }: Spot) =>
  /(\d[.,:/-]|[$€£¥])$/.test(before) ||
  /^([.,:]\d| ?(%|[元万亿手吨人户辆台点份个家次桶张]|股(?![价票东份])|[美港欧日韩]元|(shares|yuan|dollars|tonnes|tons|barrels|units|million)\b))/.test(
    after,
  );

export function judgeCode({ symbol, market }: Ticker, spot: Spot): Verdict {
  const { found, before, after } = spot;
  const exchange =
    /^(?:\.|(?: |-|)(?=[A-Z]{2}\b))([A-Za-z]{1,4})\b/.exec(after)?.[1] ?? /([A-Za-z]+)(?:\.|: ?|)$/.exec(before)?.[1];
  const named = marketOf(exchange);
  const isLong = symbol.length >= 6;
  if (found !== symbol && (isLong || (market ?? 'HK') !== 'HK')) return 'no';
  if (named && market) return named === market ? 'sure' : 'no';
  // Shanghai's indices have the numbers of Shenzhen's shares.
  if (named && isLong) return named === 'HK' || (named === 'SH' && symbol[0] === '0') ? 'no' : 'sure';
  if (named) return named === 'HK' || found.length < 6 ? 'sure' : 'no';
  if (!isLong && found.length >= 6) return 'no';
  if (EXCHANGE_BEFORE.test(before) || /^ [A-Z]{2} Equity/.test(after)) return 'sure';
  const isYear = market && /^(19|20)\d\d$/.test(found);
  if (isInBrackets(spot)) return found.length >= 4 && !isYear ? 'sure' : 'no';
  // Four digits may well be a time, a year or a count.
  if (found.length <= 4 || isPartOfAmount(spot) || /[A-Za-z]$/.test(before) || /^[A-Za-z]/.test(after)) return 'no';
  return /^[1-9].*000$/.test(found) ? 'doubtful' : 'sure';
}
