import type { Company, CompanyNames } from '../../../shared/companies';
import type { Text } from '../../../shared/examples';
import { plainText, type Span } from '../../../shared/fold-text';
import { judgeChinese } from './judge-chinese';
import { isSetOffAsCompany, judgeEnglish } from './judge-english';
import { judgeCode, judgeSymbol } from './judge-ticker';
import { namesFor } from './names';
import { spotAt, type Spot, type Verdict } from './spot';
import { readTicker, symbolSpellings, type Ticker } from './tickers';

/** One way in which a company is written. */
interface Entry {
  company: Company;
  text: string;
  /** The name, alias or ticker that it comes from. */
  listed: string;
  kind: 'name' | 'shortened' | 'symbol';
}

export interface Found extends Span, Spot {
  company: Company;
  verdict: Verdict;
}

export interface Mention extends Found {
  part: keyof Text;
}

const isHan = (text: string) => /\p{Script=Han}/u.test(text);
const isLatin = (code: number) => (code >= 97 && code <= 122) || (code >= 48 && code <= 57);
const pairAt = (text: string, at: number) => text.charCodeAt(at) * 0x4000 + (text.charCodeAt(at + 1) % 0x4000 || 0);

export const keyOf = (text: string) => plainText(text).text.trim().toLowerCase();

function addTo<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  if (!lists.get(key)?.push(value)) lists.set(key, [value]);
}

function judge({ text, listed, kind }: Entry, spot: Spot): Verdict {
  if (kind === 'symbol') return judgeSymbol(text, spot);
  return isHan(text) ? judgeChinese(text, listed, spot) : judgeEnglish(text, listed, spot);
}

/** Some companies, ready to be found in texts. The work on a text does not grow with their number. */
export class Watchlist {
  private readonly entries = new Map<string, Entry[]>();
  /** The lengths of the keys that begin with a pair of characters, longest first. */
  private readonly lengths = new Map<number, number[]>();
  /** By their value, whatever their leading zeros. */
  private readonly codes = new Map<number, (Ticker & { company: Company })[]>();

  /** With `eachAlone`, a company is found as if no other were listed. */
  constructor(
    readonly companies: Company[],
    private readonly eachAlone = false,
  ) {
    for (const company of companies) {
      const isCode = (name: string) => /^\d+$/.test(name);
      const names = [company.name, ...company.aliases];
      for (const name of names.filter((own) => !isCode(own)))
        namesFor(name).forEach((text, i, [listed = '']) =>
          this.add({ company, text, listed, kind: i === 0 ? 'name' : 'shortened' }),
        );
      for (const ticker of [...company.tickers, ...names.filter(isCode)].map(readTicker)) {
        if (isCode(ticker.symbol)) addTo(this.codes, Number(ticker.symbol), { ...ticker, company });
        else
          for (const text of symbolSpellings(ticker.symbol))
            this.add({ company, text, listed: ticker.symbol, kind: 'symbol' });
      }
    }
    for (const [pair, lengths] of this.lengths)
      this.lengths.set(
        pair,
        [...new Set(lengths)].sort((a, b) => b - a),
      );
  }

  private add(entry: Entry): void {
    const key = entry.text.toLowerCase();
    if (key === '') return;
    addTo(this.entries, key, entry);
    addTo(this.lengths, pairAt(key, 0), key.length);
  }

  /** The companies that go by this name, whole or shortened. Those whose own name it is come first. */
  withName(name: string): Company[] {
    const key = keyOf(name);
    const entries = (this.entries.get(key) ?? []).filter(({ kind }) => kind !== 'symbol');
    const rank = ({ company, kind }: Entry) => (keyOf(company.name) === key ? 0 : kind === 'name' ? 1 : 2);
    return [...new Set(entries.toSorted((a, b) => rank(a) - rank(b)).map(({ company }) => company))];
  }

  withTicker(written: string): Company[] {
    const { symbol, market } = readTicker(written);
    const listed = /^\d+$/.test(symbol)
      ? this.codes
          .get(Number(symbol))
          ?.filter((code) => code.symbol === symbol && (code.market ?? market) === (market ?? code.market))
      : this.entries.get(symbol.toLowerCase())?.filter(({ kind }) => kind === 'symbol');
    return [...new Set(listed?.map(({ company }) => company))];
  }

  /** Every place that may name a company. Where names overlap, the first and longest stands. */
  spots(written: string): Found[] {
    const { text, original } = plainText(written);
    const lower = text.toLowerCase();
    const found: Found[] = [];
    function keep<Listed extends { company: Company }>(
      listed: Listed[] | undefined,
      span: Span,
      judged: (one: Listed, spot: Spot) => Verdict,
    ): boolean {
      if (!listed) return false;
      const [spot, count] = [spotAt(text, span.start, span.end), found.length];
      for (const one of listed) {
        const verdict = judged(one, spot);
        if (verdict !== 'no') found.push({ ...spot, ...original(span), company: one.company, verdict });
      }
      return found.length > count;
    }
    // A zero-width space may stand in a word, or for the space between two.
    const hasSpaces = written.includes('\u200b');
    const isEdge = (at: number) =>
      !isLatin(lower.charCodeAt(at - 1)) ||
      !isLatin(lower.charCodeAt(at)) ||
      (hasSpaces && written[original({ start: at, end: at }).start - 1] === '\u200b');

    /** Where each company's last name ended. */
    const ends = new Map<Company, number>();
    for (let start = 0; start < lower.length; start++) {
      if (!isEdge(start)) continue;
      const [lengths, singles] = [
        this.lengths.get(pairAt(lower, start)),
        this.lengths.get(lower.charCodeAt(start) * 0x4000),
      ];
      if (!lengths && !singles) continue;
      for (const length of [...(lengths ?? []), ...(singles ?? [])]) {
        const end = start + length;
        if (end > lower.length || !isEdge(end)) continue;
        const listed = this.entries
          .get(lower.slice(start, end))
          ?.filter(({ company }) => (ends.get(company) ?? 0) <= start);
        const count = found.length;
        if (!keep(listed, { start, end }, judge)) continue;
        if (this.eachAlone) for (const { company } of found.slice(count)) ends.set(company, end);
        else {
          start = end - 1;
          break;
        }
      }
    }
    if (this.codes.size > 0)
      for (const { 0: digits, index: start } of text.matchAll(/\d+/g))
        keep(this.codes.get(Number(digits)), { start, end: start + digits.length }, judgeCode);
    found.sort((a, b) => a.start - b.start);
    if (this.eachAlone) return found;
    // In a list of companies, a doubtful name is one too.
    const areListed = (one?: Found, next?: Found) =>
      one && next && /^(、|, )$/.test(written.slice(one.end, next.start));
    return found.map((spot, i) => {
      const [previous, next] = [found[i - 1], found[i + 1]];
      const isInList =
        (previous?.verdict === 'sure' && areListed(previous, spot)) ||
        (next?.verdict === 'sure' && areListed(spot, next));
      return isInList ? { ...spot, verdict: 'sure' } : spot;
    });
  }

  /** Where an article names companies. The parts are read apart, since no name runs on from the headline into the body. */
  mentionsIn(text: Text): Mention[] {
    if (this.companies.length === 0) return [];
    const found = (['title', 'body'] as const)
      .flatMap((part) => this.spots(text[part]).map((spot) => Object.assign(spot, { part })))
      .filter((spot) => !isInDismissedPhrase(spot));
    const others = found.filter(({ verdict }) => verdict === 'anothers');
    // After "James Baker", a bare "Baker" is the man.
    const isShared = (spot: Found) =>
      !isSetOffAsCompany(spot) &&
      others.some((other) => other.company === spot.company && other.found.toLowerCase() === spot.found.toLowerCase());
    const named = new Set(
      found.filter((spot) => spot.verdict === 'sure' && !isShared(spot)).map(({ company }) => company),
    );
    return found.filter(({ company }) => named.has(company));
  }
}

/** Of companies that are in no library. Their ids are their places in the list. */
export const unsavedWatchlist = (companies: CompanyNames[], { eachAlone = false } = {}) =>
  new Watchlist(
    companies.map((company, id) => ({ ...company, id, dismissedPhrases: [] })),
    eachAlone,
  );

function isInDismissedPhrase({ company, before, found, after }: Found): boolean {
  if (company.dismissedPhrases.length === 0) return false;
  const around = (before + found + after).toLowerCase();
  return company.dismissedPhrases.map(keyOf).some((phrase) => {
    const at = around.indexOf(phrase, before.length + found.length - phrase.length);
    return at >= 0 && at <= before.length && at + phrase.length >= before.length + found.length;
  });
}
