// Sets of tags to start from. Each is a name and a description in English, and then in Chinese. They are model-written.
// Each word counts by itself, so none may be one that other news uses more: "missed payment" would find dividends.

type Topic = [name: string, description: string, chineseName: string, chineseDescription: string];

const RESULTS: Topic = [
  'Results',
  'Quarterly earnings, net profit, revenue, EPS',
  '业绩',
  '半年报、年报、净利润、营收、业绩预告',
];
const DEALS: Topic = [
  'Mergers',
  'Acquisition, takeover bid, merger agreement',
  '并购',
  '收购、并购重组、要约收购、资产重组',
];
const BUYBACKS: Topic = ['Buybacks', 'Share repurchase, buyback', '回购股份', '股份回购、拟回购、回购注销'];
const DIVIDENDS: Topic = ['Dividends', 'Dividend, payout', '分红', '派息、股息、现金红利'];
const LISTINGS: Topic = ['IPO', 'Initial public offering, prospectus, listing', '新股', 'IPO、招股书、递表、申购'];
const RATES: Topic = [
  'Central banks',
  'Federal Reserve, ECB, interest rate decision, monetary policy',
  '央行',
  '美联储、货币政策、降息、加息、逆回购',
];
const GOVERNMENT_BONDS: Topic = ['Government bonds', 'Yields, gilts', '国债', '国债收益率、美债、国债期货'];
const PROPERTY: Topic = [
  'Real estate',
  'Housing market, home prices, developers, mortgages',
  '房地产',
  '楼市、房价、房企、公积金',
];

export const DESKS = {
  aShares: [
    RESULTS,
    DEALS,
    BUYBACKS,
    DIVIDENDS,
    LISTINGS,
    ['Stake disposals', 'Sells, trims or cuts a stake', '减持', '减持'],
    ['Contract wins', 'Awarded a contract or order', '中标', '中标项目、签订重大合同'],
    ['Probes', 'Investigation, fined, subpoena, misconduct', '立案处罚', '立案、警示函、罚款、处罚、违规'],
    ['Semiconductors', 'Chips, wafers, memory chips', '半导体', '芯片、晶圆、存储芯片、光刻'],
    ['Artificial intelligence', 'AI, chatbot, OpenAI, machine learning', '人工智能', 'AI、大模型、算力、智能体'],
    ['Robots', 'Humanoid robots, robotics', '机器人', '人形机器人、具身智能'],
    ['Drugs', 'Drug approval, clinical trial, biotech', '医药', '创新药、临床试验、药品注册、药监局'],
  ],
  macro: [
    RATES,
    ['Inflation', 'CPI, PPI, inflationary, deflation', '通胀', 'CPI、PPI、物价'],
    ['GDP', 'Recession, PMI, industrial production, retail sales', '宏观经济', 'GDP、PMI、增加值、社零、衰退'],
    ['Jobs', 'Unemployment, payrolls, jobless claims, wages', '就业', '失业率、非农、初请失业金'],
    [
      'Trade and tariffs',
      'Tariffs, trade deficit, exports, anti-dumping',
      '关税贸易',
      '关税、贸易逆差、进出口、反倾销',
    ],
    ['Currencies', 'Exchange rate, dollar, yen, yuan', '汇率', '人民币、美元指数、日元、中间价'],
    ['Government budgets', 'Budget, austerity, stimulus, taxpayers', '财政', '财政部、财政政策、赤字、专项债、税收'],
    GOVERNMENT_BONDS,
    PROPERTY,
    ['Conflict', 'War, missiles, troops, ceasefire, sanctions', '地缘冲突', '袭击、空袭、导弹、停火、制裁'],
  ],
  commodities: [
    ['Crude oil', 'Brent, WTI, OPEC, barrels', '原油', '油价、布伦特、欧佩克、石油'],
    ['Natural gas', 'LNG, gas pipeline', '天然气', '液化天然气、LNG'],
    ['Gold and silver', 'Gold, silver, precious metals', '贵金属', '黄金、白银、金价'],
    ['Base metals', 'Copper, aluminium, zinc, nickel, LME', '有色金属', '铜、铝、锌、镍'],
    ['Steel', 'Steel, iron ore', '钢铁', '螺纹钢、铁矿石、粗钢'],
    ['Coal', 'Thermal coal, coking coal', '煤炭', '动力煤、焦煤、焦炭'],
    ['Lithium and rare earths', 'Lithium, spodumene, neodymium', '锂钴稀土', '碳酸锂、锂矿、钴、稀土'],
    ['Grains and oilseeds', 'Wheat, corn, soybeans, harvest', '粮食油料', '小麦、玉米、大豆、豆粕、棕榈油'],
    ['Sugar, coffee and cocoa', 'Sugar, coffee, cocoa, cotton', '软商品', '白糖、咖啡、可可、棉花'],
    ['Shipping', 'Freight, tankers, vessels, ports', '航运', '运价、油轮、港口、集运'],
  ],
  credit: [
    ['Bond issues', 'Debentures, eurobond, senior notes, issuance', '发债', '发行、中期票据'],
    ['Defaults', 'Defaulted, bankrupt, bankruptcy, insolvent', '违约', '逾期'],
    ['Rating agencies', 'Moody’s, Fitch, junk, creditworthiness', '信用评级', '穆迪、惠誉'],
    [
      'Restructuring',
      'Bankruptcy, reorganization, rescheduling, creditors',
      '破产重整',
      '债务重组、重整、清盘、债权人',
    ],
    ['Bank lending', 'Loans, lenders, borrowers, syndicated', '银行信贷', '贷款、授信、不良贷款、净息差'],
    // Any description in Chinese draws in other bonds.
    ['Convertible bonds', 'Convertible notes', '可转债', ''],
    GOVERNMENT_BONDS,
    RATES,
    PROPERTY,
  ],
  equities: [
    RESULTS,
    DEALS,
    BUYBACKS,
    DIVIDENDS,
    LISTINGS,
    ['Equity offerings', 'Offering, placement, rights issue', '定增', '定向增发、向特定对象发行'],
    ['Appointments', 'CEO, CFO, resigns, appoints, successor', '人事任命', '辞职、聘任、出任、离职'],
    ['Analyst ratings', 'Price target, upgrade, downgrade', '机构评级', '目标价、买入评级、研报'],
    ['Lawsuits', 'Sues, court, litigation, plaintiffs', '诉讼', '起诉、仲裁、法院判决'],
    ['Layoffs', 'Job cuts, layoffs, redundancies', '裁员', '裁员、裁减、解雇'],
  ],
} satisfies Record<string, Topic[]>;

export type Desk = keyof typeof DESKS;

export const topicsOfDesk = (desk: Desk, language: 'en' | 'zh') =>
  DESKS[desk].map((topic) =>
    language === 'en' ? { name: topic[0], description: topic[1] } : { name: topic[2], description: topic[3] },
  );

/** The analyst's own list: a tag on each line, with any description after a colon or a tab, or only names between commas. */
export function topicsIn(list: string): { name: string; description: string }[] {
  return list.split(/\r?\n/).flatMap((given) => {
    const line = given.replace(/^\s*(?:[-*•]\s+|\d+(?:[.)]\s+|、))/, '');
    const [, name, description] = /^(.*?)(?:\t|：|:(?:\s|$))(.*)$/.exec(line) ?? [];
    const topics = name === undefined ? line.split(/[,，、;；]/).map((own) => [own, '']) : [[name, description]];
    return topics.flatMap(([own = '', about = '']) =>
      own.trim() ? { name: own.trim(), description: about.trim() } : [],
    );
  });
}
