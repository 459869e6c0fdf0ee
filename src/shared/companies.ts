import { eng } from 'stopword';
import { z } from 'zod';
import { escapeRegExp, foldInPlace } from './fold-text';

const name = z.string().trim().min(1).max(200);

export const companySchema = z.object({ name, aliases: z.array(name).max(100), tickers: z.array(name).max(100) });
export type CompanyNames = z.infer<typeof companySchema>;
export interface Company extends CompanyNames {
  id: number;
  /** Phrases in which its name does not stand for it. */
  dismissedPhrases: string[];
}

export const dismissedPhrase = z.string().trim().min(1).max(60);

/** What to do with a new company whose name is another's alias or ticker. */
export const clashAnswer = z.enum(['merge', 'separate']);
export type ClashAnswer = z.infer<typeof clashAnswer>;

/** A row of an imported list. */
export interface ImportedCompany extends CompanyNames {
  /** Its name on the watchlist. Null if it was held back. */
  listedAs: string | null;
  /** The company whose alias or ticker its name is, if that is why. */
  clash: string | null;
}

/** A company that the news names, and that is not on the watchlist. */
export interface DiscoveredCompany extends CompanyNames {
  stories: number;
  /** The headline of the newest. */
  headline: string;
}

/** A place where an article names a company. The text is folded, as by `plainText`. */
export interface PlacedMention {
  company: number;
  name: string;
  before: string;
  found: string;
  after: string;
  /** The name with a word beside it, which is offered for dismissing. */
  phrase: string;
}

/** Parts a list of names or tickers, and leaves "Quillmere, Inc." whole. */
export const splitNames = (text = '') =>
  text
    .split(/[;；|、]|[,，](?! ?(?:Inc|Ltd|LLC|L\.?P|N\.?V|S\.?A|PLC)\b)/i)
    .map((part) => part.trim())
    .filter(Boolean);

export interface Mention {
  company: number;
  start: number;
  end: number;
}

const LATIN = String.raw`[\p{Script=Latin}\d]`;
/** Capitals that are words or common abbreviations far more often than tickers. */
const EVERYDAY = new Set([
  ...eng,
  ...'ai so go no us pm am tv ev ip pc pe uk eu ceo ipo gdp etf eps esg usa'.split(' '),
]);
const EXCHANGE_SUFFIX = /\.(SZ|SH|SS|BJ|HK|TW|KS|US|[NOLT])$/i;
const MARK_BEFORE = /(\$|(NYSE|NASDAQ|AMEX|LSE|TSX|HKEX|SEHK|SSE|SZSE|ticker|symbol|代码)\s?:?\s?)$/i;

/** $ON, (ON), <ON>, NYSE: ON or ON.O. */
const isMarked = (before: string, after: string, isCode: boolean) =>
  (MARK_BEFORE.test(before) && !(isCode && before.endsWith('$'))) ||
  (/[(<]$/.test(before) && /^[)>]/.test(after)) ||
  /^\.(SZ|SH|SS|BJ|HK|TW|KS|US|[NOLT])\b/.test(after);

const isPartOfAmount = (before: string, after: string) =>
  /(\d[.,]|[$€£¥])$/.test(before) ||
  /^([.,]\d|\s?(%|[元万亿手吨人户辆台点]|股(?![价票东份])|美元|(shares|yuan|dollars|tonnes|tons|units|million)\b))/.test(
    after,
  );

function lineAround(text: string, start: number): string {
  const end = text.indexOf('\n', start);
  return text.slice(
    Math.max(text.lastIndexOf('\n', start) + 1, start - 60),
    Math.min(end < 0 ? Infinity : end, start + 60),
  );
}

function isMeant(written: string, found: string, isTicker: boolean, text: string, start: number): boolean {
  const [before, after] = [
    text.slice(Math.max(0, start - 12), start),
    text.slice(start + found.length, start + found.length + 12),
  ];
  if (/^\d+$/.test(written)) {
    // Four digits may well be a year, or a count.
    return (
      isMarked(before, after, true) ||
      ((written.length > 4 || written.startsWith('0')) && !isPartOfAmount(before, after))
    );
  }
  if (!isTicker && !/^[A-Z]{1,5}$/.test(written)) return /^\p{Lu}/u.test(found) || !/^\p{Lu}/u.test(written);
  // Exchange lists write Sony as SONY.
  const isCapitalised =
    !isTicker && written.length > 2 && found[0] === written[0] && !EVERYDAY.has(written.toLowerCase());
  if (found !== written.toUpperCase()) return isCapitalised;
  if (written.length === 1 || EVERYDAY.has(written.toLowerCase())) return isMarked(before, after, false);
  // In a headline that is all capitals, any word looks like a ticker.
  const line = lineAround(text, start);
  return (
    !isTicker || /\p{Ll}|\p{Script=Han}/u.test(line) || !line.trim().includes(' ') || isMarked(before, after, false)
  );
}

/** Every spelling that stands for a company. 300750.SZ is also written 300750, and 0700 also 00700. */
const spellingsOf = ({ name: own, aliases, tickers }: CompanyNames) =>
  [
    ...[own, ...aliases].map((text) => ({ text: foldInPlace(text), isTicker: false })),
    ...tickers
      .map((ticker) => foldInPlace(ticker).replace(/^\$|^\w+:\s*/, ''))
      .flatMap((ticker) => [
        ticker.replace(EXCHANGE_SUFFIX, ''),
        ...(/^\d{3,5}\.HK$/i.test(ticker)
          ? [4, 5].map((digits) => String(parseInt(ticker)).padStart(digits, '0'))
          : []),
      ])
      .map((text) => ({ text, isTicker: true })),
  ].filter(({ text }) => text !== '');

/** Makes a function that finds where a text names any of the companies. */
export function mentionFinder(companies: Company[]): (text: string) => Mention[] {
  const meanings = new Map<string, { company: number; text: string; isTicker: boolean }[]>();
  for (const company of companies) {
    for (const spelling of spellingsOf(company)) {
      const key = spelling.text.toLowerCase().replaceAll(/\s+/g, ' ');
      meanings.set(key, [...(meanings.get(key) ?? []), { ...spelling, company: company.id }]);
    }
  }
  if (meanings.size === 0) return () => [];
  const isLatin = new RegExp(LATIN, 'u');
  const bounded = (key: string) => {
    // Chinese news writes SZ300750.
    const opening = /^\d{5,}$/.test(key) ? String.raw`(?<!\d)` : isLatin.test(key[0]!) ? `(?<!${LATIN})` : '';
    return `${opening}${escapeRegExp(key).replaceAll(' ', String.raw`\s+`)}${isLatin.test(key.at(-1)!) ? `(?!${LATIN})` : ''}`;
  };
  const pattern = new RegExp(
    [...meanings.keys()]
      .sort((a, b) => b.length - a.length)
      .map(bounded)
      .join('|'),
    'giu',
  );

  return (original) => {
    const text = foldInPlace(original);
    return [...text.matchAll(pattern)].flatMap(({ 0: found, index: start }) =>
      (meanings.get(found.toLowerCase().replaceAll(/\s+/g, ' ')) ?? [])
        .filter(({ text: written, isTicker }) => isMeant(written, found, isTicker, text, start))
        .map(({ company }) => ({ company, start, end: start + found.length })),
    );
  };
}
