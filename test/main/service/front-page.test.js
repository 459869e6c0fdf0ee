import { describe, expect, test } from 'vitest';
import { setSetting } from '../../../src/main/library/db/settings';
import { watchlistOf, writeCompany } from '../../../src/main/library/insights/companies';
import { mergeEvents } from '../../../src/main/library/insights/event-editing';
import { getEventRows } from '../../../src/main/library/insights/events';
import { learnedInterests } from '../../../src/main/library/insights/interests';
import { replaceMentions } from '../../../src/main/library/insights/mentions';
import { byPriority, priorityReasons } from '../../../src/main/library/insights/priority';
import { timeline } from '../../../src/main/library/insights/timeline';
import { today } from '../../../src/main/library/insights/today';
import { trends } from '../../../src/main/library/insights/trends';
import { addItem, editItem } from '../../../src/main/library/reports/notes/items';
import { markSent, startNote } from '../../../src/main/library/reports/notes/notes';
import { imported, openedLibrary } from '../../support/libraries';

/** Headlines that share no word, and say nothing of their weight. */
const filler = (count, from = 0) =>
  Array.from({ length: count }, (_, i) =>
    ['p', 'q', 'z']
      .map((end) => `${(1000 + from + i).toString(26).replaceAll(/\d/g, (digit) => 'qrstuvwxyz'[digit])}${end}`)
      .join(' '),
  );
const reprinted = (title) => ({ title, sources: ['Wire', 'Post'] });

/** Each item is an event, and they come a minute apart. */
async function libraryOf(items, watched = []) {
  const library = openedLibrary();
  setSetting(library, 'timeZone', 'UTC');
  const events = items.map((item) => ({
    sources: ['Wire'],
    day: 11,
    body: '',
    ...(item.title ? item : { title: item }),
  }));
  await imported(
    library,
    events.flatMap(({ sources, day, ...parts }, i) =>
      sources.map((source) => ({ id: `${source} ${i}`, source, published: Date.UTC(2026, 2, day, 8, i), ...parts })),
    ),
  );
  library.write(() => {
    for (const name of watched) writeCompany(library, { name, aliases: [], tickers: [] });
    for (const { id, ...text } of library.rows('SELECT id, title, body FROM articles'))
      replaceMentions(library, id, [
        ...new Set(
          watchlistOf(library)
            .mentionsIn(text)
            .map(({ company }) => company.id),
        ),
      ]);
    for (const { title, sources } of events) if (sources.length > 1) mergeEvents(library, keysOf(library, title));
  });
  return library;
}
const keysOf = (library, title) => library.column('SELECT id FROM articles WHERE title = ?', title);
const headlines = (library, keys) => getEventRows(library, keys).map(({ headline }) => headline);
function pageOf(library) {
  const { top, watched } = today(library, null);
  return { top: headlines(library, top), watched: headlines(library, watched) };
}

const NEWS = {
  en: {
    companies: ['Quillmere', 'Tarnwick', 'Goldman Sachs'],
    main: [
      'Quillmere quarterly profit triples',
      'Quillmere plans $2 billion buyback',
      'Tarnwick quarterly profit halves',
    ],
    minor: ['Quillmere starts a staff share scheme', 'Tarnwick ADRs up 1% in premarket'],
    notAbout: ['Goldman Sachs sees timber as a bargain', 'Nasdaq slips as Quillmere and others fall'],
    digests: ['Morning roundup', 'Five things to know'],
    story: [
      'Norvia suspends cobalt exports after landslide',
      'Norvia landslide buries cobalt railway',
      'Smelters seek cobalt to replace Norvia cargoes',
      'Norvia asks lenders for help after landslide',
      'Cobalt buyers count the cost of Norvia landslide',
      'Norvia cobalt railway needs five months of repairs',
      'Neighbours lend Norvia cobalt for its contracts',
      'Norvia rations fuel as landslide cuts cobalt income',
      'Battery makers watch Norvia cobalt outage',
    ],
    lesser: ['City council backs a tram line', 'Money market given early help', 'Why timber is the next big thing'],
    weighty: ['Timber hits highest since 2007', 'Nikkei down 6% as exporters slump'],
    moves: ['Copper up 1% on supply fears', 'Copper falls 2% as buyers balk'],
    session: ['Hang Seng opens lower', 'Hang Seng down 1% at midday', 'Hang Seng closes higher after a late turn'],
  },
  zh: {
    companies: ['霁禾科技', '澜川电子', '岚山证券'],
    main: [
      '霁禾科技：上半年净利润同比增长320%',
      '霁禾科技：拟以10亿至20亿元回购股份',
      '澜川电子：上半年净利润同比下降42%',
    ],
    minor: ['霁禾科技：推出员工持股计划', '澜川电子ADR现涨1%'],
    notAbout: ['岚山证券：木材板块估值有望修复', '恒生科技指数跌超2% 霁禾科技跌逾6%'],
    digests: ['晚间新闻精选', '投资日历：周三大事提醒'],
    story: [
      '诺维亚山体滑坡后暂停钴矿出口',
      '诺维亚山体滑坡掩埋钴矿铁路',
      '冶炼厂寻找诺维亚钴矿的替代货源',
      '诺维亚因山体滑坡向债权人求助',
      '钴矿买家估算诺维亚滑坡损失',
      '诺维亚钴矿铁路需抢修五个月',
      '邻国借给诺维亚钴矿以履约',
      '滑坡冲击钴矿收入 诺维亚配给燃油',
      '电池厂紧盯诺维亚钴矿断档',
    ],
    lesser: ['云南：到2030年实现通识教育全覆盖', '主力资金监控：木材板块净流入居前', '木材行情还能走多远？'],
    weighty: ['木材价格创2007年以来新高', '日经225指数跌6% 出口商重挫'],
    moves: ['现货黄金日内涨幅扩大至1%', '现货黄金日内跌2%'],
    session: ['恒生指数低开0.5%', '港股午评：恒生指数跌1%', '恒生指数收涨0.3% 尾段转向'],
  },
};

describe.each(Object.entries(NEWS))('in %s', (_, news) => {
  test('a watched company’s results and deeds lead, and what is not about it stays out of its column', async () => {
    const others = [...news.minor, ...news.notAbout, ...filler(25)];
    const { top, watched } = pageOf(await libraryOf([...news.main, ...others.map(reprinted)], news.companies));
    expect(top.slice(0, 3).toSorted()).toEqual(news.main.toSorted());
    expect(watched.toSorted()).toEqual(news.minor.toSorted());
  });

  test('a story of many events beats a reprinted flash, and takes one place', async () => {
    const library = await libraryOf([...news.story, ...filler(25).map(reprinted), ...filler(150, 25)]);
    const { top, related } = today(library, null);
    expect(headlines(library, top).filter((headline) => news.story.includes(headline))).toEqual([news.story[0]]);
    expect(headlines(library, top)[0]).toBe(news.story[0]);
    expect(related[top[0]]).toBeGreaterThanOrEqual(5);
  });

  test('with no stars, records and large moves come before local, routine and opinion pieces', async () => {
    const [plain] = filler(1);
    const library = await libraryOf([...news.lesser.map(reprinted), plain, ...news.weighty]);
    const { top } = pageOf(library);
    expect(top.slice(0, 2).toSorted()).toEqual(news.weighty.toSorted());
    expect(top.slice(-2).every((headline) => news.lesser.includes(headline))).toBe(true);
  });

  test('a market’s close takes the place of its opening and midday reports', async () => {
    const [opening, midday, close] = news.session;
    const wide = (title) => ({ title, sources: ['Wire', 'Post', 'Times'] });
    const { top } = pageOf(await libraryOf([wide(opening), wide(midday), close, ...filler(25)]));
    expect(top.filter((headline) => news.session.includes(headline))).toEqual([close]);
    expect(top[0]).toBe(close);
  });

  test('a price’s latest move takes the place of an earlier one', async () => {
    const [earlier, later] = news.moves;
    const { top } = pageOf(await libraryOf([reprinted(earlier), later, ...filler(25)]));
    expect(top.filter((headline) => news.moves.includes(headline))).toEqual([later]);
  });

  test('a company’s timeline has all its own filings before any digest', async () => {
    const [name] = news.companies;
    const own = [...news.main, ...news.minor].filter((headline) => headline.startsWith(name));
    const digests = news.digests.map((title) => ({ ...reprinted(title), body: own[0] }));
    const library = await libraryOf([...own, ...digests], [name]);
    const shown = timeline(library, `company:${name}`, 1, 5)[0].events.map(({ headline }) => headline);
    expect(shown.slice(0, 3).toSorted()).toEqual(own.toSorted());
    expect(shown.slice(3).toSorted()).toEqual(news.digests.toSorted());
  });
});

test('one tag does not fill the page', async () => {
  const gold = filler(8).map((title) => ({ ...reprinted(title), confirmed: ['Gold'] }));
  const { top } = pageOf(await libraryOf([...gold, ...filler(25, 8).map(reprinted)]));
  expect(top.filter((headline) => gold.some(({ title }) => title === headline)).length).toBeOneOf([2, 3]);
});

test('a guess at a tag is no reason, and raises nothing', async () => {
  const [sure, guessed, plain] = filler(3);
  const library = await libraryOf([sure, guessed, plain, { title: 'Bullion', confirmed: ['Gold'] }]);
  const keys = [plain, guessed, sure].map((title) => keysOf(library, title)[0]);
  const suggest = "INSERT INTO suggestions SELECT ?, id, ?, 'model' FROM tags";
  library.run(suggest, [keys[1], 0.4]);
  library.run(suggest, [keys[2], 0.6]);
  expect(priorityReasons(library, keys)).toEqual([[], [], [{ kind: 'tags', names: ['Gold'] }]]);
  expect(headlines(library, byPriority(library, keys))).toEqual([sure, plain, guessed]);
});

test('a sent note teaches only what the analyst chose or wrote a view on', async () => {
  const [chosen, viewed, padding] = filler(3);
  const library = await libraryOf([chosen, viewed, padding]);
  const note = startNote(library, 'en');
  const add = (headline, isChosen) =>
    addItem(library, note, { kind: 'event', headline, articles: keysOf(library, headline), chosen: isChosen });
  add(chosen, true);
  add(padding, false);
  editItem(library, add(viewed, false), { view: 'Bearish.' });
  markSent(library, note);
  expect(
    learnedInterests(library)
      .examples.liked.map(({ title }) => title)
      .toSorted(),
  ).toEqual([chosen, viewed].toSorted());
});

describe('rising', () => {
  const usual = [9, 10].flatMap((day) => filler(40, 40 * day).map((title) => ({ title, day })));
  const said = (words, count, from, parts) =>
    filler(count, from).map((title) => ({ title: `${title} ${words}`, ...parts }));
  const rising = async (items) => trends(await libraryOf([...usual, ...items]), '', 24).rising.map(({ name }) => name);

  test('words that tell or describe any news are no topics, nor is a word of unrelated news', async () => {
    const words = ['discouraging news', 'concerns', 'DECLINES', 'BHD', 'NATURAL', 'garden', '增幅', '发言人', '热带'];
    expect(await rising([...words, 'Norvia'].flatMap((word, i) => said(word, 9, 9 * i)))).toEqual(['Norvia']);
  });

  test('a rise among the analyst’s own topics comes before a larger one outside them', async () => {
    const names = await rising([...said('Sbarlo', 12, 0), ...said('Norvia', 8, 12, { confirmed: ['Oil'] })]);
    expect(names.filter((name) => name !== 'Oil')).toEqual(['Norvia', 'Sbarlo']);
  });
});
