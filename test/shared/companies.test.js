import { expect, test } from 'vitest';
import { mentionFinder } from '../../src/shared/companies';

const find = mentionFinder([
  { id: 1, name: '宁德时代', aliases: ['CATL'], tickers: ['300750.SZ'] },
  { id: 2, name: 'Onsemi', aliases: [], tickers: ['ON'] },
  { id: 3, name: 'Target', aliases: [], tickers: ['CAT', 'BRK.B', '700.HK', '2020'] },
]);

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
])('%s', (text, found) => expect(find(text).map(({ start, end }) => text.slice(start, end))).toEqual(found));
