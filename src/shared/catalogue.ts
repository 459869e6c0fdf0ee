// Official public feeds, for an analyst who has no address to hand. Nothing is fetched until one is chosen.

const DESKS = {
  centralBanks: { en: 'Central banks', zh: '中央银行' },
  statistics: { en: 'Statistics', zh: '统计数据' },
  regulators: { en: 'Regulators', zh: '监管机构' },
  exchanges: { en: 'Exchanges', zh: '交易所' },
  energy: { en: 'Energy', zh: '能源' },
  agriculture: { en: 'Agriculture', zh: '农业' },
} as const;
type Desk = keyof typeof DESKS;

type Language = 'en' | 'zh';

interface Listing {
  en: string;
  zh: string;
  /** By the language that it is written in. */
  urls: Partial<Record<Language, string>>;
  /** For its times that name no zone. */
  zone: string;
}

const [NEW_YORK, LONDON, FRANKFURT] = ['America/New_York', 'Europe/London', 'Europe/Berlin'];
const [BEIJING, HONG_KONG, TOKYO] = ['Asia/Shanghai', 'Asia/Hong_Kong', 'Asia/Tokyo'];
const HKEX = 'https://www.hkex.com.hk/Services/RSS-Feeds';

const listing = (en: string, zh: string, zone: string, urls: Listing['urls']): Listing => ({ en, zh, zone, urls });

// prettier-ignore
const LISTINGS: Record<Desk, Listing[]> = {
  centralBanks: [
    listing('Federal Reserve', '美联储', NEW_YORK, { en: 'https://www.federalreserve.gov/feeds/press_all.xml' }),
    listing('Federal Reserve speeches', '美联储官员讲话', NEW_YORK, { en: 'https://www.federalreserve.gov/feeds/speeches.xml' }),
    listing('European Central Bank', '欧洲央行', FRANKFURT, { en: 'https://www.ecb.europa.eu/rss/press.html' }),
    listing('Bank of England', '英国央行', LONDON, { en: 'https://www.bankofengland.co.uk/rss/news' }),
    listing('Bank of Japan', '日本央行', TOKYO, { en: 'https://www.boj.or.jp/en/rss/whatsnew.xml' }),
    listing('People’s Bank of China', '中国人民银行', BEIJING, { zh: 'https://www.pbc.gov.cn/goutongjiaoliu/113456/2986536/index.html' }),
    listing('Hong Kong Monetary Authority', '香港金管局', HONG_KONG, {
      en: 'https://www.hkma.gov.hk/eng/other-information/rss/rss_press-release.xml',
      zh: 'https://www.hkma.gov.hk/chi/other-information/rss/rss_press-release.xml',
    }),
  ],
  statistics: [
    listing('US Bureau of Economic Analysis', '美国经济分析局', NEW_YORK, { en: 'https://apps.bea.gov/rss/rss.xml' }),
    listing('US Census economic indicators', '美国普查局经济指标', NEW_YORK, { en: 'https://www.census.gov/economic-indicators/indicator.xml' }),
    listing('ECB statistics', '欧洲央行统计发布', FRANKFURT, { en: 'https://www.ecb.europa.eu/rss/statpress.html' }),
    listing('UK Office for National Statistics', '英国国家统计局', LONDON, {
      en: 'https://www.ons.gov.uk/releasecalendar?rss&highlight=true&limit=10&page=1&release-type=type-published&sort=date-newest',
    }),
    listing('China NBS releases', '国家统计局最新发布', BEIJING, { zh: 'https://www.stats.gov.cn/sj/zxfb/rss.xml' }),
    listing('China NBS commentary', '国家统计局数据解读', BEIJING, { zh: 'https://www.stats.gov.cn/sj/sjjd/rss.xml' }),
  ],
  regulators: [
    listing('US SEC', '美国证监会', NEW_YORK, { en: 'https://www.sec.gov/news/pressreleases.rss' }),
    listing('US CFTC', '美国商品期货交易委员会', NEW_YORK, { en: 'https://www.cftc.gov/RSS/RSSGP/rssgp.xml' }),
    listing('UK Financial Conduct Authority', '英国金融行为监管局', LONDON, { en: 'https://www.fca.org.uk/news/rss.xml' }),
    listing('Hong Kong SFC', '香港证监会', HONG_KONG, {
      en: 'https://www.sfc.hk/en/RSS-Feeds/Press-releases',
      zh: 'https://www.sfc.hk/TC/RSS-Feeds/Press-releases',
    }),
  ],
  exchanges: [
    listing('Nasdaq trading halts', '纳斯达克停牌公告', NEW_YORK, { en: 'https://www.nasdaqtrader.com/rss.aspx?feed=tradehalts' }),
    listing('Japan Exchange Group', '日本交易所集团', TOKYO, { en: 'https://www.jpx.co.jp/english/rss/markets_news.xml' }),
    listing('HKEX news', '港交所新闻稿', HONG_KONG, { en: `${HKEX}/News-Releases?sc_lang=en`, zh: `${HKEX}/News-Releases?sc_lang=zh-HK` }),
    listing('HKEX regulatory notices', '港交所监管通讯', HONG_KONG, { zh: `${HKEX}/regulatory-announcements?sc_lang=zh-HK` }),
  ],
  energy: [
    listing('US EIA Today in Energy', '美国能源信息署今日能源', NEW_YORK, { en: 'https://www.eia.gov/rss/todayinenergy.xml' }),
    listing('US EIA press releases', '美国能源信息署新闻稿', NEW_YORK, { en: 'https://www.eia.gov/rss/press_rss.xml' }),
  ],
  agriculture: [
    listing('USDA crop and livestock reports', '美国农业部统计报告', NEW_YORK, { en: 'https://www.nass.usda.gov/rss/reports.xml' }),
    listing('UN Food and Agriculture Organization', '联合国粮农组织', 'Europe/Rome', { en: 'https://www.fao.org/feeds/fao-newsroom-rss' }),
  ],
};

export interface CatalogueFeed {
  title: string;
  /** The desk's name. */
  folder: string;
  url: string;
  timeZone: string;
  /** That of its articles. */
  language: Language;
}

/** With names in the analyst's language. In each desk, the feeds that are written in it come first. */
export const catalogue = (preferred: Language): CatalogueFeed[] =>
  (Object.keys(DESKS) as Desk[]).flatMap((desk) =>
    LISTINGS[desk]
      .map(({ urls, zone, ...names }) => {
        const language = urls[preferred] ? preferred : (Object.keys(urls)[0] as Language);
        return {
          title: names[preferred],
          folder: DESKS[desk][preferred],
          url: urls[language]!,
          timeZone: zone,
          language,
        };
      })
      .sort((a, b) => Number(b.language === preferred) - Number(a.language === preferred)),
  );

/** The feed of a company's filings, without its insiders' trades. Undefined for what is no US ticker or CIK number. */
export function filingsAddress(typed: string): string | undefined {
  // As terminals write them: $AAPL, NASDAQ:AAPL, AAPL.O, AAPL US Equity. EDGAR writes a class of shares as BRK-B.
  const ticker = typed
    .normalize('NFKC')
    .trim()
    .toUpperCase()
    .replaceAll(/^(?:\$|(?:NYSE|NASDAQ|AMEX|CIK):? ?)|(?:\.(?:N|O|OQ|K|US)| U[SNWQ](?: EQUITY)?)$/g, '')
    .replace(/[./ ]/, '-');
  if (!/^(?:[A-Z]{1,5}(?:-[A-Z])?|\d{1,10})$/.test(ticker)) return undefined;
  return `https://www.sec.gov/cgi-bin/browse-edgar?action=getcompany&CIK=${ticker}&type=&dateb=&owner=exclude&count=40&output=atom`;
}
