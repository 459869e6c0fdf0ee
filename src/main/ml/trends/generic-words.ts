// The words with which any news is told. They rise with the calendar and the market's mood, and name no topic.
import { eng } from 'stopword';
import { englishWord } from '../text/english-words';

const CHINESE = [
  // Moves.
  '涨 跌 升 降 高 低 上涨 下跌 涨幅 跌幅 大涨 大跌 上升 下降 增长 增加 减少 扩大 收窄 回落 反弹 拉升 下挫 走高 走低 走强 走弱 震荡 突破 新高 新低 上调 下调',
  '开盘 收盘 收涨 收跌 盘前 盘后 盘中 盘初 早盘 午盘 午后 尾盘 短线 日内 高开 低开 涨停 跌停 板块 概念 个股 股价 指数 股 多股 集体',
  // Reports.
  '半 年 度 年度 季度 上半年 下半年 第 一 二 三 四 同比 环比 净 利润 营收 营业 收入 业绩 亏损 盈利 财报 年报 季报 预期 预计',
  // Deeds.
  '暂停 恢复 停止 取消 启动 开始 完成 结束 继续 持续 推出 推进 推动 发布 公布 宣布 公告 披露 表示 回应 报道 消息 通知 发生 举行 召开 成立 签署 签订',
  '计划 考虑 支持 加快 加强 提升 提高 调整 实现 达成 达到 获得 收到 提供 使用 进行 开展 实施 建设 发展 合作 影响 关注 上线 回收 拟 将 称 获 超 达 逾',
  '扭亏 为 盈 增幅 降幅 增速 净额 额 量 买入 卖出 出货',
  // Who speaks.
  '行长 部长 主席 总裁 董事长 发言人 负责人 官员 分析师 人士 代表 副',
  // What and how.
  '上市 公司 企业 集团 股份 有限 行业 产业 市场 项目 产品 业务 服务 系统 平台 技术 数据 价格 机构 部门 全球 全国 国际 国内 相关 有关',
  '新 新一代 下一代 最新 首次 首个 正式 全面 重大 重要 大幅 小幅 部分 多家 目前 今日 今年 可能 已经 进一步 亿 万 元 美元 个 基点 百分点 的',
];

const ENGLISH = [
  'update updated corrected correction refile brief exclusive breaking wrapup analysis preview recap news report reported source',
  'rise rose rising fall fell falling gain drop jump slip slide dip climb edge high higher low lower up down record open close cut raise hike',
  'qtr quarter quarterly first second third fourth year yearly annual month monthly week weekly net shr profit loss earning result revenue sale forecast estimate pct percent mln million billion dlr ct vs stg tonne ton barrel bbl bpd',
  'trader today yesterday tomorrow',
  'decline increase boost surge soar plunge tumble ease concern worry fear hope doubt warn urge deny comment change move issue problem crisis rate court',
  'chief chairman president minister spokesman analyst north south east west',
  'bhd berhad ag sa nv ab spa pty pte llc lp gmbh cos',
  'jan feb mar apr jun jul aug sep sept oct nov dec january february march april june july august september october november december',
  'say said see seen set plan expect announce launch start begin end halt pause resume complete agree approve make take get give show tell hold meet talk call seek offer buy sell',
  'inc corp co ltd plc company companies firm group unit holding industry industries industrial international national general global world business market stock share price data system service product official',
];

export const GENERIC_WORDS = [...CHINESE, ...ENGLISH, ...eng].join(' ');

const wordsOf = (lines: string[]) => lines.join(' ').split(' ');
const [CHINESE_WORDS, ENGLISH_WORDS] = [new Set(wordsOf(CHINESE)), new Set(wordsOf(ENGLISH))];
const LONGEST_CHINESE = 3;

/** The endings of adjectives, adverbs and participles, which say something of a topic and name none. */
const DESCRIBES = /^[a-z]{3,}(?:ing|(?<!e)ed|ly|ous|ful|[ai]ble|(?:ur|ion|ic|[ct]i)al)$/;
/** These end so too, and are trades or goods. */
const TRADES = new Set(
  'shipping housing mining banking drilling refining lending leasing gaming farming advertising manufacturing packaging flooding chemical pharmaceutical vegetable supply'.split(
    ' ',
  ),
);

function isGenericWord(word: string): boolean {
  if (DESCRIBES.test(word) && !TRADES.has(word) && englishWord(word)) return true;
  if (ENGLISH_WORDS.has(word) || ENGLISH_WORDS.has(word.replace(/s$/, ''))) return true;
  const ends = new Set([0]);
  for (const from of ends)
    for (let to = from + 1; to <= Math.min(word.length, from + LONGEST_CHINESE); to++)
      if (CHINESE_WORDS.has(word.slice(from, to))) ends.add(to);
  return ends.has(word.length);
}

/** Whether a folded phrase has only such words. */
export const isGeneric = (phrase: string) => phrase.split(' ').every(isGenericWord);
