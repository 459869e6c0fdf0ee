import { expect, test } from 'vitest';
import { calibrate } from '../../../src/main/ml/learn/calibration';
import { completenessOf } from '../../../src/main/ml/learn/missing-labels';
import { chooseCuts } from '../../../src/main/ml/learn/thresholds';
import { seededRandom } from '../../../src/shared/random';

/** One label that is true with the chance σ(2z − 1), and on record with the chance `kept`. */
function heldOut(kept) {
  const random = seededRandom(1);
  const logits = Array.from({ length: 20_000 }, () => Float32Array.of(12 * random() - 8));
  const examples = logits.map(([z]) => ({ cells: Uint8Array.of(Number(random() < kept / (1 + Math.exp(1 - 2 * z)))) }));
  return { examples, logits };
}

test.each([1, 0.6])('with %d of the tags on record, that share, the true chances and the cut are found', (kept) => {
  const scores = heldOut(kept);
  const completeness = completenessOf(scores);
  expect(completeness).toBeCloseTo(kept, 1);
  const [{ slope, offset }] = calibrate(scores, [{ name: 'a', trainCount: 100, cut: 0 }], completeness);
  for (const z of [0, 1, 2])
    expect(Math.abs(1 / (1 + Math.exp(-slope * z - offset)) - 1 / (1 + Math.exp(1 - 2 * z)))).toBeLessThan(0.06);
  expect(Math.abs(chooseCuts(scores, [100], completeness)[0] - chooseCuts(heldOut(1), [100])[0])).toBeLessThan(0.4);
});
