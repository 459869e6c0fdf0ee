// What a headline's wording says of its weight, before the analyst has taught anything.
import { isDigest } from '../cluster/facts';

/** Matches Chinese words anywhere, and English ones whole. An underscore stands for a space. */
function wording(chinese: string, english: string): (headline: string) => boolean {
  const choice = (words: string) => words.trim().split(/\s+/).join('|').replaceAll('_', ' ');
  const [inChinese, inEnglish] = [new RegExp(choice(chinese)), new RegExp(`\\b(?:${choice(english)})\\b`, 'i')];
  return (headline) => (/[一-鿿]/.test(headline) ? inChinese : inEnglish).test(headline);
}

const PROVINCES_AND_CITIES =
  `北京 天津 上海 重庆 河北 山西 辽宁 吉林 黑龙江 江苏 浙江 安徽 福建 江西 山东 河南 湖北 湖南 广东 海南 四川 贵州
  云南 陕西 甘肃 青海 内蒙古 广西 西藏 宁夏 新疆 深圳 广州 杭州 南京 苏州 成都 武汉 西安 合肥 青岛 厦门 宁波 郑州 长沙 济南 澳门`.replaceAll(
    /\s+/g,
    '|',
  );

/** In per cent. */
const FAR = { index: 3, commodity: 5, onlyShares: 30 };
const MOVE = /[涨跌挫][幅超逾近达扩大至]{0,4}(\d+(?:\.\d+)?)%|(\d+(?:\.\d+)?) ?(?:%|pct|per ?cent)/i;
const isIndex = wording(
  '^[^，,]{0,14}(?:指数|[沪成板恒纳道股综]指)[^ ，]{0,8}[涨跌挫]',
  String.raw`^(?:\S+_){0,2}(?:stocks|dow|nasdaq|s&p|nikkei|kospi|ftse|dax|stoxx|hang_seng)`,
);
const isCommodity = wording(
  '^.{0,8}(?:原油|油价|黄金|金价|白银|铜|天然气|比特币)',
  String.raw`^(?:oil|crude|brent|gold|silver|copper|bitcoin)_(?:prices_|futures_)?(?:up|down|\w+s)`,
);

const TESTS = {
  results: wording(
    String.raw`净利 净亏 [扭转]亏 营收 营业收入 销售额 业绩预[告增减] 预[增亏] 盈警`,
    String.raw`profits? earnings (?:qtr|quarter|year|half|q[1-4])_(?:\w+_)?(?:net|loss|results|revenue|shr) net_(?:income|loss) guidance`,
  ),
  /** What changes a company's shares, its control or its standing. */
  deed: wording(
    String.raw`(?:拟|计划|宣布|将).{0,24}(?:回购|[增减]持|出售|投资|派) 收购 并购 重组 合并 分拆 定增 配售 控制权 要约 [停复]牌 [停复]产 退市 立案 处罚 召回 裁员 获批 中标
     (?:董事长|总裁|总经理|CEO).{0,8}(?:辞|离|留置|被)`,
    String.raw`buybacks? buy_back acquires? acquisition merger merges? takeover bids?_for to_(?:buy|sell|close) sells spin.?off dividend
     resigns? steps_down recalls? layoffs? job_cuts probe fined sues`,
  ),
  /** One company's word on its own affairs. */
  notice: wording(
    String.raw`^[^：:]{2,12}[：:].*(?:公司|股东|股份|股票|股权|董事|临床|合同|中标|募资|拟.{0,12}[万亿]元)`,
    String.raw`(?<=<)[\w.]+(?=>) inc corp ltd plc`,
  ),
  /** A level or a step that has not been seen for long. */
  record: wording(
    String.raw`历史(?:新|最)[高低] [年月][初中底]?以?来.{0,4}(?:最|新[高低]|[高低]位|首次) 年(?:新|最)[高低] 纪录`,
    String.raw`record_(?:high|low)s? all.time (?:highest|lowest|biggest|worst|first_time)_(?:\w+_){0,2}(?:since|in) (?:year|month)_(?:high|low)s?`,
  ),
  shock: wording(
    String.raw`熔断 暴跌 崩盘 违约 破产 制裁 禁令 禁运 关税 断供 停火 宣战 封锁 罢工 不可抗力 紧急状态 破裂 降息 加息 降准 (?:暂停|停止|禁止|限制).{0,8}[进出]口`,
    String.raw`collapse[sd]? crash(?:es)? plunges? defaults? bankruptcy sanctions embargo tariffs? ceasefire blockade force_majeure emergency crisis
     halts? halted stopped suspends? suspended devalues? fail(?:s|ed|ure)? breaks?_down rate_(?:cut|hike|rise)s? (?:cuts?|raises?|hikes?)_(?:\w+_){0,2}rates?`,
  ),
  /** Those whose word moves whole markets. */
  authority: wording(
    String.raw`国务院 国常会 政治局 中共中央 (?<![一-鿿])央行 人民银行 美联储 (?:欧洲|日本|英国)央行 财政部 证监会 金融监管总局 国家统计局 国家发展?改革?委 [\d两三四五六七八九十]部门 欧佩克 OPEC`,
    String.raw`fed federal_reserve fomc ecb boj pboc bundesbank bank_of_(?:england|japan) central_bank treasury white_house opec imf g-?[57]`,
  ),
  local: wording(
    String.raw`^《?(?:${PROVINCES_AND_CITIES})(?:[省市：:“]|自治区|.{0,24}(?:规划|方案|措施|印发|出台|[区局厅委][：:])) ^《?[一-鿿]{2,3}(?<![股债汇楼上退车全城])[省市县](?![场值])`,
    String.raw`city_council county mayor`,
  ),
  /** A broker's view or a writer's, which is not news of the one who gives it. */
  opinion: wording(
    String.raw`^[^：:]{0,8}(?:证券|期货|基金|研究|策略|宏观|固收|建投|中金(?:公司)?|海通|宏源|高盛|摩根\S{0,3}|大摩|小摩|瑞银|花旗|野村|机构|分析师)[：:](?!.*(?:净利|营收|拟|公告|股东|董事|收到|获批)) 研报 评级 目标股?价 [？?！!]`,
    String.raw`analysts?_(?:says?|sees?) price_target (?:up|down)grades?_\w+_to opinion column commentary ^(?:why|how|what|is|should)
     ^(?:goldman|morgan_stanley|jpmorgan|citi|citigroup|ubs|barclays|bofa)(?:_\w+)?_(?:sees|expects|strategists?|economists?)`,
  ),
  /** What is reported every day, whatever has happened. */
  routine: wording(
    String.raw`主力资金 融资(?:买入|余额|净) 龙虎榜 大宗交易 成交额[超达突] [南北]向资金 中间价 逆回购 ETF 持[股仓]比例 头寸 的概率为 [涨跌]停分析 竞价看 异常波动 [Ss]hibor 夜盘 座谈 会见`,
    String.raw`money_market (?:customer|system)_repurchases? repurchase_agreements? (?:adds?|drains?)_(?:\w+_)?reserves fixings? (?:qtly|quarterly|regular|monthly)_div(?:idend)? payout
     corrected corrects correction diary`,
  ),
  /** A price as it stood at some moment. */
  tick: wording(
    String.raw`盘[中前初] 日内 现报 现[涨跌上下] 短线 拉升 [高低]开 开盘 午[评盘间] 半日 走[高低强弱] (?:股|概念|板块).{0,4}活跃 异动 ADR [涨跌]停 [涨跌]幅扩大 早盘 主力合约 指数期货 ^现货 触及 站上 失守 [上下]方`,
    String.raw`premarket pre-market midday mid-?session early_trad(?:e|ing) opens?_(?:higher|lower|up|down|flat|mixed) at_(?:the_)?open(?:ing)? adrs?`,
  ),
  close: wording(
    String.raw`收评 收盘 收[涨跌报平]`,
    String.raw`(?:close[sd]?|ends?|ended|finish(?:es)?|settles?)_(?:\w+_)?(?:higher|lower|up|down|flat|mixed|at) at_(?:the_)?close closing`,
  ),
  /** A whole market or a commodity has moved far. */
  swing: (headline: string) => {
    const percent = Number(MOVE.exec(headline)?.slice(1).find(Boolean) ?? 0);
    if (percent < FAR.index || percent >= FAR.onlyShares) return false;
    return isIndex(headline) || (percent >= FAR.commodity && isCommodity(headline));
  },
  digest: isDigest,
};

export type NewsKind = keyof typeof TESTS;
const KINDS = Object.keys(TESTS) as NewsKind[];

export function kindsOf(headline: string): NewsKind[] {
  const kinds = KINDS.filter((kind) => TESTS[kind](headline));
  // A price that has gone so far is news at any hour.
  return kinds.includes('swing') || kinds.includes('record') ? kinds.filter((kind) => kind !== 'tick') : kinds;
}

/** The stock markets that are reported at their opening, at midday and at their close. */
const MARKETS = [
  wording('港股 恒生 恒指', 'hang_seng hong_kong_(?:stocks|shares)'),
  wording(
    '美股 纳指 道指 标普500 纳斯达克.{0,3}指 道琼斯',
    String.raw`wall_st(?:reet)? dow s&p_500 nasdaq u\.?s\.?_stocks`,
  ),
  wording('KOSPI 韩股 韩国(?:综|股)', 'kospi (?:seoul|korean?)_(?:stocks|shares)'),
  wording('日经\\d*指 日经225 日股 东证', 'nikkei topix (?:tokyo|japan)_(?:stocks|shares)'),
  wording('欧股 欧洲.{0,2}股 斯托克 DAX 富时100', 'stoxx dax ftse (?:european|london)_(?:stocks|shares)'),
  wording(
    '沪指 上证指数 深成指 创业板指 科创50 ^三大指数 ^A股 ^[午收]评',
    'csi_?300 (?:shanghai|china)_(?:composite|stocks|shares)',
  ),
];
const MOVES = wording(
  '[涨跌] [高低]开 走[高低强弱] [午收]评',
  'up down higher lower flat mixed rises? rose falls? fell gains? drops? slips? slides? climbs? rall(?:y|ies) plunges? tumbles? surges?',
);

/** Which stock market's move a headline reports, as a number that only tells the markets apart. */
export function marketOf(headline: string): number | undefined {
  const market = MOVES(headline) ? MARKETS.findIndex((isNamed) => isNamed(headline)) : -1;
  return market < 0 ? undefined : market;
}
