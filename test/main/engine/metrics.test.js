import { expect, test } from 'vitest';
import { averagePrecision } from '../../../src/main/engine/metrics/average-precision';
import { measure } from '../../../src/main/engine/metrics/measure';
import { chooseCuts } from '../../../src/main/engine/training/thresholds';

const examples = (rows) => rows.map((row) => ({ cells: Uint8Array.from(row) }));
const labels = (...trainCounts) => trainCounts.map((trainCount, i) => ({ name: `tag${i}`, trainCount, cut: 0.5 }));

// Columns: a head tag, a tail tag, one that is never suggested, and one with no example. 2 is undecided.
const TRUTH = examples([
  [1, 1, 0, 0],
  [1, 0, 1, 0],
  [0, 1, 0, 0],
  [1, 2, 0, 0],
  [0, 0, 0, 0],
]);
const SUGGESTED = [
  [1, 1, 0, 0],
  [1, 0, 0, 0],
  [1, 0, 0, 1],
  [1, 1, 0, 0],
  [0, 0, 0, 0],
];

test('micro, macro and tail figures', () => {
  const metrics = measure(labels(100, 99, 5, 5), TRUTH, SUGGESTED);
  expect(metrics.labels.map(({ support, precision, recall, f1 }) => [support, precision, recall, f1])).toEqual([
    [3, 3 / 4, 1, 6 / 7],
    [2, 1, 1 / 2, 2 / 3],
    [1, 0, 0, 0],
    [0, null, null, null],
  ]);
  expect(metrics.microF1).toBeCloseTo(8 / 12, 12);
  expect(metrics.macroF1).toBeCloseTo((6 / 7 + 2 / 3) / 3, 12);
  expect(metrics.tailMacroF1).toBeCloseTo(1 / 3, 12);
  expect(measure(labels(100, 99, 5, 5), TRUTH, SUGGESTED, 1).tailMacroF1).toBeNull();
});

test('intervals are Wilson’s', () => {
  const rows = Array.from({ length: 11 }, (_, i) => [Number(i < 10)]);
  const [{ recallInterval }] = measure(
    labels(1),
    examples(rows),
    rows.map((_, i) => [Number(i < 7)]),
  ).labels;
  expect(recallInterval[0]).toBeCloseTo(0.3968, 4);
  expect(recallInterval[1]).toBeCloseTo(0.8922, 4);
});

test('nothing is claimed without test articles, or about precision without negatives', () => {
  expect(measure(labels(3), [], [])).toMatchObject({ microF1: null, macroF1: null, tailMacroF1: null });
  expect(measure(labels(3), examples([[1], [1]]), [[1], [0]]).labels[0]).toMatchObject({
    recall: 0.5,
    precision: null,
    f1: null,
  });
});

test('average precision shares out ties', () => {
  expect(averagePrecision({ positives: [3, 1], negatives: [2, 1, 0] })).toBeCloseTo((1 + 2 / 4) / 2, 12);
});

test('cuts follow held-out scores, and stay at even odds without any', () => {
  const rows = Array.from({ length: 400 }, (_, i) => [Number(i % 2 === 0), Number(i % 5 === 0)]);
  const logits = rows.map(([common, rare]) => [common ? 3 : 1, rare ? -2 : -4]);
  const cuts = chooseCuts({ examples: examples(rows), logits }, [200, 80]);
  expect(
    measure(
      cuts.map((cut) => ({ cut })),
      examples(rows),
      logits,
    ).macroF1,
  ).toBe(1);
  expect(chooseCuts({ examples: [], logits: [] }, [200, 80])).toEqual([0, 0]);
});
