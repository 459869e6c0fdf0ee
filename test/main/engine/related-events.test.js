import { expect, test } from 'vitest';
import { relatedAmong } from '../../../src/main/ml/priority/related';

test('small words link no events, one word is a weak link, and a shared subject a full one', () => {
  const headlines = [
    'Central bank ends its two auctions',
    'Brindlevane Bank lifts its dividend',
    'Smelter shuts its two furnaces',
    'Central bank defends auctions',
  ];
  const [ofCentralBank] = relatedAmong(headlines.map((headline) => ({ headline, body: '' })));
  expect(ofCentralBank.get(1) ?? 0).toBeLessThan(0.3);
  expect(ofCentralBank.has(2)).toBe(false);
  expect(ofCentralBank.get(3)).toBe(1);
});
