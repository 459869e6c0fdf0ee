import fc from 'fast-check';
import { expect, test } from 'vitest';
import { estimateOver } from '../../../src/main/ml/metrics/estimate';
import { textMark } from '../../../src/main/ml/metrics/learned-texts';
import { f1Of, trialsOf } from '../../../src/main/ml/metrics/measure';
import { noStories, spotCheckTally, weighted } from '../../../src/main/ml/metrics/samples';
import { seededRandom } from '../../../src/shared/random';

const evidence = (tally, examples) => ({
  tally,
  examples,
  crossValidated: 0,
  volume: trialsOf(tally) + tally.hits,
  isMeasured: tally.hits + tally.misses >= 2,
});

test('the interval holds the truth in at least nine libraries of ten', () => {
  const random = seededRandom(1);
  const outcomes = Array.from({ length: 300 }, () => {
    const tags = Array.from({ length: 10 + Math.floor(40 * random()) }, (_, rank) => {
      const [trials, jaccard] = [Math.floor(60 / (1 + rank)), 0.1 + 0.8 * random()];
      const tally = { hits: 0, misses: 0, alarms: 0, passes: 200 };
      for (let i = 0; i < trials; i++) tally[random() < jaccard ? 'hits' : random() < 0.5 ? 'misses' : 'alarms']++;
      return { ...evidence(tally, trials), truth: (2 * jaccard) / (1 + jaccard) };
    });
    const { low, high } = estimateOver(tags).estimate;
    const truth = tags.reduce((sum, tag) => sum + tag.truth, 0) / tags.length;
    return low === null ? [] : [low <= truth && truth <= high];
  }).flat();
  expect(outcomes.length).toBeGreaterThan(250);
  expect(outcomes.filter(Boolean).length / outcomes.length).toBeGreaterThan(0.9);
});

test('an estimate is either absent or in order, whatever the counts', () => {
  const count = fc.nat(40);
  const tag = fc.tuple(fc.record({ hits: count, misses: count, alarms: count, passes: count }), fc.nat(500));
  fc.assert(
    fc.property(fc.array(tag, { maxLength: 20 }), (tags) => {
      const { microF1, macroF1, low, high } = estimateOver(tags.map((own) => evidence(...own))).estimate;
      if (macroF1 === null) return [microF1, low, high].every((figure) => figure === null);
      return low >= 0 && low <= macroF1 && macroF1 <= high && high <= 1 && microF1 >= 0 && microF1 <= 1;
    }),
    { seed: 1 },
  );
});

test('hard picks are weighted back to the news at large, and are worth less than their number', () => {
  // The news has 900 sure suggestions, 95% right, and 100 unsure ones, half right. The queue took 80 of the unsure.
  const picks = { ...noStories(), sure: { with: 19, without: 1 }, unsure: { with: 40, without: 40 } };
  const { tally } = weighted(picks, { sure: 880, unsure: 20, near: 0, far: 0 });
  expect(f1Of(weighted(picks).tally)).toBeCloseTo(0.74, 2);
  expect(f1Of(tally)).toBeCloseTo(0.95, 1);
  expect(trialsOf(tally)).toBeLessThan(40);
});

test('near misses that have the tag count against its recall in a spot check', () => {
  const answers = (found) => [
    ...Array.from({ length: 7 }, () => ({ suggested: 1, confirmed: 1, reach: 1 })),
    ...Array.from({ length: 5 }, (_, i) => ({ suggested: 0, confirmed: Number(i < found), reach: 1 })),
  ];
  expect([f1Of(spotCheckTally(answers(0))) > 0.9, f1Of(spotCheckTally(answers(5))) < 0.4]).toEqual([true, true]);
});

test('an article keeps its mark through changes of form, and loses it when a figure changes', () => {
  const mark = textMark({ title: 'Acme’s profit up 5%', body: '净利润增长，\n营收持平' });
  expect(textMark({ title: '', body: "ACME'S PROFIT UP ５% 净利润增长, 营收持平 " })).toBe(mark);
  expect(textMark({ title: 'Acme’s profit up 6%', body: '净利润增长，\n营收持平' })).not.toBe(mark);
});
