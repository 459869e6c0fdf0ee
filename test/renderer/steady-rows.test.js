import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withCursorStill } from '../../src/renderer/inbox/steady-rows';

test('whatever the fresh list is, nothing moves down to the cursor, and no row is doubled or lost', () => {
  const keys = (minLength) => fc.uniqueArray(fc.integer({ min: 1, max: 25 }), { minLength });
  const property = fc.property(keys(1), keys(0), keys(0), fc.nat(), (before, fresh, kept, at) => {
    const still = before.slice(0, 1 + (at % before.length));
    const { order, held } = withCursorStill(before, fresh, new Set(kept), still.at(-1));
    expect(order.slice(0, still.length)).toEqual(still);
    expect(new Set(order).size).toBe(order.length);
    expect(fresh.filter((key) => !order.includes(key))).toHaveLength(held);
    expect(order).toEqual(expect.arrayContaining(before.filter((key) => kept.includes(key) || fresh.includes(key))));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
