import { expect, test } from 'vitest';
import { Watchlist } from '../../src/main/ml/companies/watchlist';

const watchlistOf = (...rows) =>
  new Watchlist(rows.map(([name, ...tickers], id) => ({ id, name, aliases: [], tickers, dismissedPhrases: [] })));
const foundIn = (watchlist, body) =>
  watchlist.mentionsIn({ title: '', body }).map(({ start, end }) => body.slice(start, end));

const some = watchlistOf(
  ['宁德时代', '300750.SZ'],
  ['CATL'],
  ['Onsemi', 'ON'],
  ['Caterpillar', 'CAT', 'BRK.B', '700.HK', '2020'],
  ['Target'],
);

test.each([
  ['寧德時代（３００７５０）与CATL', ['寧德時代', '３００７５０', 'CATL']],
  ['SZ300750涨停，300750.SZ', ['300750', '300750']],
  ['成交1300750手，3.300750，300750.25，300750元，$300750', []],
  ['$ON, (ON), NASDAQ: ON and ON.O', ['ON', 'ON', 'ON', 'ON']],
  ['Shares rose on Monday. ON the move. Onsemiconductor', []],
  ['CAT rose, a cat fell, and the CATALOG grew', ['CAT']],
  ['FAT CAT PAY RISES AT CATL', ['CATL']],
  ['Target missed its target', ['Target']],
  ['BRK.B, 00700 and 0700.HK, not 700 people in 2020 but (2020)', ['BRK.B', '00700', '0700', '2020']],
  ['On\u00adse\u200bmi and 宁德\u200b时代 and CATL\u200bshares', ['On\u00adse\u200bmi', '宁德\u200b时代', 'CATL']],
])('%s', (text, found) => expect(foundIn(some, text)).toEqual(found));

// Each is a row of a list, some texts that name it, and some that do not.
// prettier-ignore
test.each([
  [['Target Corp', 'TGT US Equity'],
    ['Target cuts its outlook', 'Sales at Target fell.', 'Target Corp. is hiring', "Target's margin", 'Target to close stores', 'Target Shares Slide After Results'],
    ['Target prices were raised.', 'Inflation is high. Target inflation is 2%.', 'Broker Raises Price Target On Chips', 'Target of the bid was unnamed', 'Fed Misses Inflation Target', 'BANK SETS MONEY TARGET']],
  [['Apple Inc.'], ['Apple unveils a phone', 'Apple iPhone orders grew', 'Court Rules Against Apple'], ['Apple growers expect frost', 'an apple a day']],
  [['Shell PLC'], ['Shell posts record profit'], ['Shell companies hid the money']],
  [['GAP INC/THE'], ['Gap names a new chief'], ['Gap between yields widens']],
  [['Best Buy Co., Inc.'], ['Best Buy fell'], ['Best buy signals this year']],
  [['China Holdings Ltd'], ['China Holdings fell'], ['Exports from China fell', 'China cuts rates']],
  [['QUILLMERE GROUP HOLDING-SP ADR'], ['Quillmere fell', 'Quillmere\nGroup'], ['Quillmeres']],
  [['Quillmere Platforms Inc-Class A'], ['Quillmere fell'], []],
  [['Q', 'QLM/B US Equity'], ['QLM.B rose', 'QLM-B rose', 'QLM/B rose', 'see QLMb.N'], ['QLM.A rose']],
  [['Q', 'QLM-B'], ['QLM.B rose'], []],
  [['Q', 'QLMb.N'], ['QLM-B rose'], []],
  [['Q', 'QLM.OQ'], ['QLM rose'], []],
  [['Q', '700 HK Equity'], ['(0700)', '700.HK', '000700.HK', 'HK00700', '港股00700', 'HKEX: 700'], ['at 0700 GMT', '(0700 GMT)', '07:00', '000700.SZ', '(000700)', '(700)']],
  [['Q', '0700'], ['00700.HK'], ['at 0700 on Monday']],
  [['Q', '1 CH Equity'], ['000001.SZ'], ['000001.SH', '1 share']],
  [['Q', '600000.SS'], ['(600000)', 'SH600000'], ['600000 people']],
  [['京东'], ['京东发布财报', '据京东介绍'], ['京东方发布新屏', '北京东城区', '南京东路']],
  [['美的集团股份有限公司'], ['美的集团公告', '美的发布新品'], ['完美的结局', '中美的贸易', '对美的出口']],
  [['中国银行'], ['中国银行上调利率'], ['中国银行业协会']],
  [['Quillmere Brands International Inc'], ['Quillmere buys a rival', 'Rival Bids For Quillmere', 'Quillmere Brands fell'], ['Quillmere Heavy Industries fell', 'a speech by Anna Quillmere today']],
  [['Baker International Corp'],
    ['Baker International rose', 'Baker agrees to a merger', 'Its chief, James Baker, said that Baker Corp would grow'],
    ['Treasury Secretary James Baker spoke today. Baker said the dollar was stable.', 'Mr. Baker said nothing', 'under the Baker debt plan']],
  [['Ford Motor Co'], ['a model to compete with Tesla and Ford', 'Ford recalls cars'], ['the missile frigate Ford.']],
  [['Robert Co'], ['Robert Co fell'], ['Robert Quill said that sales rose']],
  [['Quill Corp'], ['Chipmaker Quill said that sales rose', 'On Monday Quill said more'], ['Harrowfen Quill said that sales rose']],
  [['Consolidated Energy Corp'], ['Consolidated said that sales rose'], ['Consolidated Goldfields Plc said more', 'Consolidated net turnover rose']],
  [['Quillmere Corp'], ['Quillmere Chemical Co said that sales rose'], []],
  [['U.S. Air Group Inc'], ['U.S. Air fell'], ['U.S. output rose']],
  [['CTS Corp'], ['CTS CORP RAISES PAYOUT', 'Shares of CTS rose'], ['PROFIT 45 CTS VS LOSS NINE CTS', 'Shr 10 Cts']],
  [['Dow Inc'], ['Dow Inc fell'], ['Dow falls 300 points']],
  [['Reuters Holdings PLC'], ['Reuters Holdings rose', 'Reuters buys a data firm'], ['LONDON (Reuters) - Oil rose', 'he told Reuters on Monday', 'Oil rose. Reuters']],
  [['HARROWFEN HOTELS & RESORTS'], ['Harrowfen fell'], []],
  [['Texas Instruments Inc'], ['Texas Instruments fell'], ['Storms hit Texas']],
  [['General Motors Co'], ['General Motors fell'], ['said the General']],
  [['American Airlines Group'], ['American Airlines fell'], ['an American firm']],
  [['霁禾国际集成电路制造有限公司'], ['霁禾国际涨停'], ['国际集成电路展']],
  [['杭州霁禾威视数字技术股份有限公司'], ['霁禾威视涨停'], ['杭州数字技术']],
  [['京东方科技集团股份有限公司'], ['京东方发布新屏'], ['京东发布财报']],
  [['中国工商银行股份有限公司'], ['工商银行涨停'], ['中国工商界']],
  [['中国石油化工股份有限公司'], ['中国石油化工公告'], ['中国石油涨停', '石油化工板块']],
  [['中国银行'], ['中国银行间接持股', '中国银行加入协会', '中国银行研究院称'], ['中国银行间市场交易商协会发布', '中国银行间债券市场', '中国银行保险监督管理委员会']],
  [['上海银行'], ['上海银行涨停'], ['上海银行间同业拆放利率']],
  [['中国石油'], ['中国石油和清华大学签约', '中国石油与行业协会座谈'], ['中国石油和化学工业联合会称', '中国石油流通协会']],
  [['机器人'], ['机器人：上半年亏损'], ['人形机器人量产']],
  [['亚太股份'], ['亚太股份涨停'], ['周一亚太早盘']],
  [['立新能源'], ['对立新能源的持股'], ['成立新能源子公司']],
  [['Next PLC'], ['Next raises its outlook'], ['Miner Takes Next Step', 'Patents for Next-Generation Cells', 'Next week is quiet']],
  [['霁 禾Ａ'], ['霁禾A涨停', '霁禾发布公告', '霁  禾Ａ'], []],
  [['*ST霁禾'], ['ST霁禾跌停'], []],
  [['霁禾集团-SW'], ['霁禾涨超5%'], []],
  [['北京控股有限公司'], ['北京控股公告'], ['北京发布新规']],
  [['珠海霁禾电器科技股份有限公司'], ['霁禾电器公告'], ['珠海电器']],
])('%j', (row, naming, others) => {
  const watchlist = watchlistOf(row);
  expect([...naming, ...others].filter((text) => foundIn(watchlist, text).length > 0)).toEqual(naming);
});

test('the longer of two listed names stands', () =>
  expect(foundIn(watchlistOf(['霁禾'], ['霁禾光电']), '霁禾光电与霁禾合作')).toEqual(['霁禾光电', '霁禾']));

test('an everyday name counts in a list of companies', () => {
  const watchlist = watchlistOf(['老百姓'], ['霁禾医药']);
  expect(['霁禾医药、老百姓走强', '霁禾医药说老百姓受益'].map((text) => foundIn(watchlist, text).length)).toEqual([
    2, 1,
  ]);
});
