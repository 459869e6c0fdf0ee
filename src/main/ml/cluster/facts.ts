// What tells apart two flashes that are written to one template: who they are about, their figures and their kind.
import { foldInPlace } from '../../../shared/fold-text';
import { figuresIn, type Figure } from './figures';
import type { Flash } from './flashes';

/** Matches Chinese words anywhere, and English ones whole. */
const anyOf = (chinese: string, english: string) =>
  String.raw`${chinese.replaceAll(' ', '|')}|\b(?:${english.replaceAll(' ', '|').replaceAll('_', ' ')})\b`;

const SUBJECT = /^([^\s:,!?]{2,24}?)(?::|表示|称)|^((?:[\w'’&.-]+ ){0,3}[\w'’&.-]+)(?::\s| says )/;
/** These stand before a colon too, and name nobody. */
const RUBRIC = new RegExp(
  `^(?:${anyOf('据 消息 报道 快讯 突发 独家 预告 机构 业内 专家', 'analysis opinion report watch live video sources? exclusive breaking update')})`,
);
/** What follows a company's name at the start of a headline about its business. */
const COMPANY = new RegExp(
  String.raw`^([^:,!?\d]{2,40}?) ?(?:${anyOf(
    String.raw`20\d\d年?(?:半?年度|[上下]半年|第) [上下]半年 半年度 第?[一二三四]季度 前三季度 净利 营收 拟 公告 今日大宗 获批 中标 股价 美股盘[前后]`,
    String.raw`inc corp co ltd plc q[1-4] \d\w\w_(?:qtr|quarter) (?:first|second|third|fourth).quarter reports posts beats misses profit earnings shares to_(?:buy|acquire|sell|cut) buys acquires raises cuts names appoints declares announces recalls sets hikes lowers omits`,
  )})`,
);
/** Without the exchange, which a wire gives only at times. */
const CODES = /\((\d{5,6})(?:\.[a-z]+)?\)|<([a-z]{1,7})(?:\.[a-z]+)?>|\((?:nyse|nasdaq|lse|tsx|asx): ?([a-z.]{1,7})\)/g;

const KINDS = {
  filing: new RegExp(anyOf(String.raw`公告 披露 研报 停牌 \(\d{5,6} 财报 [年季]报`, 'inc corp ltd plc filing')),
  results: new RegExp(
    anyOf(
      String.raw`净利 净亏 [上下]半年.{0,8}同比 营收 营业收入 主营.{0,2}收入 业绩 [年季]报 财报 [转扭]亏 派\d`,
      'profit earnings revenue eps results qtr',
    ),
  ),
  move: new RegExp(
    anyOf(
      String.raw`[涨跌] [突升]破\d 成交额 [高低]开 走[高低强弱] 拉升 下挫 失守 站上 触及 活跃 收益率 净[买卖]`,
      'rises? rose falls? fell gains? drops? jumps? slides? slips? climbs? yields?',
    ),
  ),
  digest: new RegExp(
    anyOf(
      '一览 精选 要闻 汇总 盘点 避雷 投资日历 大事提醒 [早晚]报 早参 早餐',
      'roundup wrap briefing things_to need_to_know factbox',
    ),
  ),
};

const PROFIT = new RegExp(anyOf('净利 利润 亏 盈利', 'profits? loss(?:es)? earnings eps net shr per_share'), 'i');
const REVENUE = new RegExp(anyOf('营收 营业总?收入 主营.{0,2}收入', 'revenues? turnover'), 'i');
/** Revenue is named here only to size an order. */
const SHARE_OF_REVENUE = /占.{0,12}(?:营收|收入)/;

export const tellsResults = (headline: string) =>
  KINDS.results.test(headline.toLowerCase()) && !SHARE_OF_REVENUE.test(headline);
export const tellsProfit = (text: string) => PROFIT.test(text);
export const tellsRevenue = (text: string) => REVENUE.test(text);

export const isDigest = (headline: string) => KINDS.digest.test(headline.toLowerCase());

export interface Facts {
  /** The headline and the opening, folded. */
  text: string;
  headline: string;
  /** Who speaks or is spoken of, where the headline opens by saying so. These three are empty where it has none. */
  subject: string;
  company: string;
  /** The first document that it cites. */
  document: string;
  /** The exchange codes that it gives, in order, and those of its headline. */
  codes: string[];
  headlineCodes: string[];
  headlineFigures: Figure[];
  figures: Figure[];
  /** A company files several unrelated notices at once, while a speaker's remarks belong together. */
  isFiling: boolean;
  isResults: boolean;
  /** A later move of the same price is another event. */
  isMove: boolean;
  /** A digest is not the events that it lists. */
  isDigest: boolean;
}

const firstGroup = (pattern: RegExp, text: string) => pattern.exec(text)?.slice(1).find(Boolean) ?? '';

export const withoutCodes = (text: string) => text.replaceAll(CODES, ' ').replaceAll(/  +/g, ' ');
const codesIn = (text: string) => Array.from(text.matchAll(CODES), (found) => found.slice(1).find(Boolean)!);

export function factsOf(flash: Flash): Facts {
  const text = foldInPlace(`${flash.headline}\n${flash.lead}`).toLowerCase();
  const headline = text.slice(0, flash.headline.length);
  const subject = RUBRIC.test(headline) ? '' : firstGroup(SUBJECT, headline);
  const headlineFigures = figuresIn(headline);
  const isResults = KINDS.results.test(headline);
  const isFiling = isResults || KINDS.filing.test(text);
  // A run of price limits is often put before the name, as in 3连板.
  const company =
    firstGroup(COMPANY, subject || withoutCodes(headline)) || (isFiling ? subject.replace(/^.*板(?=.{3})/, '') : '');
  return {
    text,
    headline,
    subject,
    company,
    codes: codesIn(text),
    headlineCodes: codesIn(headline),
    document: firstGroup(/《([^》]{6,})》/, text),
    headlineFigures,
    figures: headlineFigures.concat(figuresIn(text.slice(headline.length))),
    isFiling,
    isResults,
    isMove: !isResults && KINDS.move.test(headline),
    isDigest: isDigest(headline),
  };
}
