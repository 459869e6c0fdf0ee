// Learns companies' names and codes from the ways in which news introduces them.
import { eng } from 'stopword';
import type { CompanyNames } from '../../../shared/companies';
import type { Text } from '../../../shared/examples';
import { plainText } from '../../../shared/fold-text';
import { englishWord } from '../text/english-words';
import { jieba } from '../text/jieba';
import { isGivenName } from './given-names';
import { isEveryday } from './judge-ticker';
import { ONLY_AN_ENDING, isTrade, legalNames } from './names';
import { isPlace } from './places';
import { readTicker } from './tickers';

const CHARACTERS_READ = 3000;
const LONGEST_CHINESE = 8;

/** 宁德时代(300750.SZ). Where the name begins is not known. */
const WITH_CODE =
  /([*A-Za-z\p{Script=Han}]{0,14}\p{Script=Han}(?:[AB]|-[A-Z]{1,2})?)[”"]?\((?:[股证][票券]代码:)?((?:S[HZ]|BJ|HK)?\d{5,6}(?:\.[A-Z]{2})?|\d{1,4}\.HK|[A-Z]{1,5}\.(?:US|[ON]))[),/;]/gu;
/** People and ministries open headlines in the same way, so the story must also read like a filing. */
const OPENING = /^【?([*A-Za-z\d\p{Script=Han}]{1,7}\p{Script=Han}(?:[AB]|-[A-Z]{1,2})?):(.*)/u;
const FILING = /^[^。]{0,12}?(公告|在互动平台|(发布|披露).{0,9}(年报|季报|年度报告|业绩))/;
const NOT_A_COMPANY = /(部|局|委|所|院|会|署|厅|省|市|区|央行|政府|公告|快讯|精选|速递|提示|报告|数据|机构|公司)$/;

const FUND = /ETF|LOF|REIT|基金|指数|转债|联接/;

const NAME = String.raw`(?:[A-Z][\w&'.-]*,? (?:& |of |and )?){0,5}[A-Z][\w&'.-]*(?: plc)?`;
const SYMBOL = String.raw`[A-Z\d]{1,6}(?:[.-][A-Z]|[a-c])?`;
/** Tesla (NASDAQ: TSLA), Tesla (TSLA.O), Tesla <TSLA>, Tesla $TSLA, and Tesla Inc with or without (TSLA). */
const IN_ENGLISH = [
  String.raw`(${NAME}) \((?:NYSE|NASDAQ|Nasdaq|AMEX|LSE|LON|TSX|ASX|HKEX|SEHK|OTC)\w*: ?(${SYMBOL})[),;]`,
  String.raw`(${NAME}) \((${SYMBOL}\.[A-Z]{1,2})\)`,
  String.raw`(${NAME}) <(${SYMBOL}(?:\.[A-Z]{1,2})?)>`,
  String.raw`(${NAME}) \(?\$([A-Z]{2,5})\b`,
  String.raw`(${NAME},? (?:Inc|Corp|Corporation|Ltd|PLC|Plc|plc|Co|AG|SA|NV))\b\.?(?: \(([A-Z]{1,5})\))?`,
].map((source) => new RegExp(String.raw`(?<![\w$@#/.])${source}`, 'g'));
const STOP_WORDS = new Set([...eng, 'shares', 'rival', 'why', 'when']);

const isKindOfFirm = (word: string) => isTrade(word) || /^(banc(orp(oration)?|shares)|cie|sons|wireless)$/.test(word);

function cannotStandAlone(name: string): boolean {
  const words = legalNames(name).at(-1)!.toLowerCase().split(' ');
  return (
    isPlace(words.join(' ')) ||
    words.every((word) => isKindOfFirm(word) || englishWord(word) === 'common') ||
    (words.length === 1 && englishWord(words[0]!) !== undefined)
  );
}

/** Without the end of an earlier sentence or list, and the word that only opens this one. */
function englishName(run: string): string {
  const words = run
    .replace(/^.*(\w{3}(?<!Inc|Corp|Ltd|Bros)\.|'s|,(?! (Inc|Ltd))|\b(Inc|Corp|Ltd)\.?(?= [A-Z])) /, '')
    .replace(/^.* (Against|For|From|With|To|On|By|At|In|Starts|Upgrades|Downgrades) /, '')
    // Exxon and Mobil Corp are two, but Houston Oil and Gas Inc and Royal Bank of Canada are one.
    .replace(/^.* and (?=(.*))/, (opening, rest: string) =>
      cannotStandAlone(rest) || opening.startsWith(rest.slice(0, 5)) ? opening : '',
    )
    .replace(/^(?:\S+ ){2,}of (?=(.*))/, (opening, rest: string) => (cannotStandAlone(rest) ? opening : ''))
    .replace(/^\S+-[a-z]+ (?=[A-Z])/, (opening) =>
      /-(based|owned|controlled|listed|led|backed) /.test(opening) ? '' : opening,
    )
    .replace(/('s|\.)$/, '')
    .split(' ');
  while (STOP_WORDS.has(words[0]?.toLowerCase() ?? '')) words.shift();
  return words.join(' ');
}

/** A cashtag may follow any word, as in "June $SPY", so the name needs a legal ending or the ticker's letters. */
function fitsCashtag(name: string, ticker: string): boolean {
  const letters = name.toUpperCase();
  const lacking = ticker.split('').filter((letter) => !letters.includes(letter));
  return legalNames(name).length > 1 || (letters[0] === ticker[0] && lacking.length <= ticker.length / 4);
}

function commonEnding(runs: string[]): string {
  let ending = runs[0]!;
  while (runs.filter((run) => run.endsWith(ending)).length < 0.7 * runs.length) ending = ending.slice(1);
  return ending;
}

/** The name at the end of the text that stands before one code. */
function chineseName(runs: string[], known: Set<string>): string {
  const ending = commonEnding(runs).replace(/^.*(公司|龙头|股东)(?=.{2})/, '');
  const endings = Array.from(ending, (_, i) => ending.slice(i));
  const listed = endings.find((own) => known.has(own));
  if (listed || ending.length <= 5) return listed ?? ending;
  // A name does not go back past a verb or a particle.
  const words = jieba().tag(ending, false);
  const last = words.findLastIndex(
    ({ tag }, i) =>
      /^[vpcudrft]/.test(tag) &&
      words
        .slice(i + 1)
        .map(({ word }) => word)
        .join('').length >= 3,
  );
  const name = words
    .slice(last + 1)
    .map(({ word }) => word)
    .join('');
  return name.length <= LONGEST_CHINESE ? name : name.slice(-4);
}

/** Of English names with one ticker, the rarer are slips and variants of the commonest. */
function withoutSlips(companies: CompanyNames[], introductions: Map<CompanyNames, number>): CompanyNames[] {
  const english = companies.filter(({ name }) => !/\p{Script=Han}/u.test(name));
  const [taken, slips] = [new Set<string>(), new Set<CompanyNames>()];
  for (const company of english.sort((a, b) => introductions.get(b)! - introductions.get(a)!)) {
    if (company.tickers.some((ticker) => taken.has(ticker))) slips.add(company);
    else for (const ticker of company.tickers) taken.add(ticker);
  }
  return companies.filter((company) => !slips.has(company));
}

export function discoverCompanies(texts: Text[]): CompanyNames[] {
  const openers = new Set<string>();
  const beforeCodes = new Map<string, { ticker: string; runs: string[] }>();
  const companies = new Map<string, CompanyNames>();
  const introductions = new Map<CompanyNames, number>();
  function add(name: string, ticker?: string): void {
    const key = legalNames(name).at(-1)!.toLowerCase();
    if (
      key.length < 2 ||
      isEveryday(key) ||
      isPlace(key) ||
      isKindOfFirm(key) ||
      ONLY_AN_ENDING.test(key) ||
      FUND.test(name) ||
      (!ticker && (englishWord(key) || isGivenName(key)))
    )
      return;
    const company = companies.get(key) ?? companies.set(key, { name, aliases: [], tickers: [] }).get(key)!;
    introductions.set(company, (introductions.get(company) ?? 0) + 1);
    const isNew = ticker && company.tickers.every((own) => readTicker(own).symbol !== readTicker(ticker).symbol);
    if (isNew) company.tickers.push(ticker);
  }

  for (const article of texts) {
    const [title = '', body = ''] = [article.title, article.body].map(
      (part) => plainText(part.slice(0, CHARACTERS_READ)).text,
    );
    const [, opener] = OPENING.exec(title || body) ?? [];
    if (
      opener &&
      !NOT_A_COMPANY.test(opener) &&
      body
        .split(opener)
        .slice(1)
        .some((rest) => FILING.test(rest))
    )
      openers.add(opener);
    const text = `${title}\n${body}`;
    if (text.includes('('))
      for (const [, run, ticker] of text.matchAll(WITH_CODE)) {
        const { symbol } = readTicker(ticker!);
        (beforeCodes.get(symbol) ?? beforeCodes.set(symbol, { ticker: ticker!, runs: [] }).get(symbol)!).runs.push(
          run!,
        );
      }
    // Chinese news gives an English name in full only once, beside the name that it goes on to use.
    const isChinese = /\p{Script=Han}/u.test(text);
    // A headline's capitals do not show where a name begins.
    for (const pattern of IN_ENGLISH)
      for (const [whole, run, ticker] of (body || title).matchAll(pattern)) {
        const name = englishName(run!);
        if (whole.includes('$') ? fitsCashtag(name, ticker!) : ticker || !isChinese) add(name, ticker);
      }
  }
  for (const { ticker, runs } of beforeCodes.values()) {
    const name = chineseName(runs, openers);
    // Funds and indices have codes too.
    if (!FUND.test(runs[0]!.slice(-12)) && !/^((1[1256]|5\d)\d|399)\d{3}\b/.test(ticker)) add(name, ticker);
  }
  for (const name of openers) add(name);
  return withoutSlips([...companies.values()], introductions);
}
