import { expect, test } from 'vitest';
import { QUICK, corpus } from '../../support/corpus';
import { freshService, problem } from '../../support/workspace';

test('a comparison goes on after an interruption, repeats no run, and leaves the library’s models alone', async () => {
  const started = [];
  const first = freshService(({ jobs }) => {
    const place = jobs?.[0]?.run?.place;
    if (!place || started.at(-1) === place) return;
    started.push(place);
    if (started.length === 2) void first.api.cancel({ kind: 'compare' });
  });
  const { api, add } = first;
  await add('a.jsonl', corpus(80));
  const variants = [
    { kind: 'linear', settings: {} },
    { kind: 'fmlg', settings: { ...QUICK, epochs: 1, refitEpochs: 0, learningRate: 0.002 } },
  ];
  await expect(api.runExperiment({ variants: [{ kind: 'fmlg', settings: { epoch: 1 } }] })).rejects.toMatchObject(
    problem('unknownSetting'),
  );
  await expect(api.runExperiment({ variants, seeds: [1, 2] })).rejects.toMatchObject(problem('cancelled'));
  expect(await api.experiment({})).toMatchObject({ left: 3, rows: [{ seeds: [1] }, { seeds: [] }] });

  const { rows, left } = await api.resumeExperiment({});
  expect([left, started, await api.models({})]).toEqual([0, [1, 2, 3, 4], []]);
  const scores = [];
  for (const seed of [1, 2])
    scores.push((await api.runExperiment({ variants: [variants[1]], seeds: [seed] })).rows[0].macroF1.mean);
  expect(started).toHaveLength(4);
  expect(rows[1].macroF1.mean).toBeCloseTo((scores[0] + scores[1]) / 2);
  expect(rows[1].macroF1.spread).toBeCloseTo(Math.abs(scores[0] - scores[1]) / Math.SQRT2);
  expect((await api.train({ ...variants[1], seed: 2 })).metrics.macroF1).toBe(scores[1]);
});
