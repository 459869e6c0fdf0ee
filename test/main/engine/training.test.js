import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shuffledBatches, tokenBatch } from '../../../src/main/engine/nn/training/batches';
import { withEnoughValidation } from '../../../src/main/engine/kinds/hold-out';
import { repeatRare } from '../../../src/main/ml/learn/repeat-rare';
import { seededRandom } from '../../../src/shared/random';

// A common label on all but four articles, which have a rare one. Each story has two copies.
const EXAMPLES = Array.from({ length: 404 }, (_, i) => ({
  story: i >> 1,
  cells: i < 4 ? Uint8Array.of(0, 1) : Uint8Array.of(1, 0),
}));

test('batches hold every article once, with its own words', () => {
  const articles = fc.array(fc.int32Array({ min: 0, max: 9, minLength: 1 }).map((ids) => ({ ids })));
  const property = fc.property(articles, fc.integer({ min: 1, max: 5 }), (all, size) => {
    const batches = shuffledBatches(all, size, seededRandom(1));
    expect([batches.flat().length, new Set(batches.flat()).size]).toEqual([all.length, all.length]);
    for (const batch of batches) {
      const { steps, words, positions } = tokenBatch(batch);
      batch.forEach(({ ids }, i) => expect(ids.map((_, t) => words[positions[i * steps + t]])).toEqual(ids));
    }
  });
  fc.assert(property, { seed: 1 });
});

test('only articles with a rare label are repeated', () => {
  expect(repeatRare(EXAMPLES, 2, 36)).toHaveLength(400 + 4 * 3);
  expect(repeatRare(EXAMPLES, 2, 0)).toEqual(EXAMPLES);
});

test('a stray validation article is topped up, sparing rare labels and keeping copies together', () => {
  const { train, valid } = withEnoughValidation({ train: EXAMPLES, valid: [{ story: -1 }] }, seededRandom(1));
  expect(valid).toHaveLength(41);
  expect(train).toEqual(expect.arrayContaining(EXAMPLES.slice(0, 4)));
  expect(valid.filter(({ story }) => train.some((example) => example.story === story))).toEqual([]);
  expect(withEnoughValidation({ train, valid }, seededRandom(1))).toEqual({ train, valid });
});
