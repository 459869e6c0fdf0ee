import { expect, test } from 'vitest';
import { measureByArticle } from '../../../src/main/ml/metrics/by-article';
import { compare } from '../../../src/main/ml/metrics/compare';
import REFERENCE from '../../fixtures/metrics/scikit-learn.json';
import { averagePrecision } from '../../../src/main/ml/metrics/average-precision';
import { measure } from '../../../src/main/ml/metrics/measure';
import { chooseCuts } from '../../../src/main/ml/learn/thresholds';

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

test.each(REFERENCE.map((fixture) => [fixture.name, fixture]))(
  'scikit-learn agrees on %s',
  (_, { truth, margins, expected }) => {
    const examples = truth.map((cells) => ({ cells: Uint8Array.from(cells) }));
    const logits = margins.map((row) => Float32Array.from(row));
    const labels = truth[0].map((_cell, i) => ({ name: String(i), trainCount: 60 * i, cut: 0 }));
    const {
      labels: rows,
      precisionAt,
      ndcgAt,
      ...overall
    } = { ...measure(labels, examples, logits), ...measureByArticle(examples, logits) };
    const actual = {
      ...overall,
      ...Object.fromEntries(
        [1, 3, 5].flatMap((k) => [
          [`precisionAt${k}`, precisionAt[k]],
          [`ndcgAt${k}`, ndcgAt[k]],
        ]),
      ),
      ...Object.fromEntries(
        rows.flatMap((row) => ['precision', 'recall', 'f1'].map((figure) => [`${figure}Of${row.name}`, row[figure]])),
      ),
    };
    for (const [name, value] of Object.entries(expected))
      expect([name, actual[name]]).toEqual([name, value === null ? null : expect.closeTo(value, 9)]);
  },
);

test('a paired bootstrap finds a steady gain, and none between equals', () => {
  const examples = Array.from({ length: 200 }, (_, i) => ({ cells: Uint8Array.of(i % 2, 0) }));
  const erring = (every) =>
    examples.map(({ cells }, i) => Float32Array.of((i % every === 0) === Boolean(cells[0]) ? -1 : 1, -1));
  const labels = [
    { name: 'a', isTail: true },
    { name: 'absent', isTail: true },
  ];
  const { microF1, labels: rows } = compare(labels, examples, [erring(15), erring(3)]);
  expect(microF1.interval[0]).toBeGreaterThan(0.1);
  expect(microF1.first - microF1.second).toSatisfy((gain) => gain > microF1.interval[0] && gain < microF1.interval[1]);
  expect(rows[1]).toMatchObject({ support: 0, interval: null });
  expect(compare(labels, examples, [erring(3), erring(3)]).macroF1.interval).toEqual([0, 0]);
});
