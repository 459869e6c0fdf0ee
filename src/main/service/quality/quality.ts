import { DEFAULT_TAIL_BELOW } from '../../../shared/models';
import type { Comparison, Evaluation, Quality } from '../../../shared/quality';
import { measureByArticle } from '../../ml/metrics/by-article';
import { compare } from '../../ml/metrics/compare';
import { measure, withUnknown } from '../../ml/metrics/measure';
import { acceptanceOf, countCorrectedTests } from '../../library/quality/feedback';
import { scoresOf, unseenTestData, yardstickScores, type Reading, type Scores } from './scores';

async function measured({ library }: Reading, scores: Scores, tailBelow?: number) {
  const { lens, onTest } = scores;
  const { testLabels, test } = unseenTestData(library, scores);
  const margins = await onTest(test);
  return { test, margins, metrics: measure(withUnknown(lens.tags, testLabels), test, margins, tailBelow) };
}

export async function evaluate(reading: Reading, model?: string, tailBelow?: number): Promise<Evaluation> {
  const scores = await scoresOf(reading, model);
  const {
    test,
    margins,
    metrics: { labels, ...overall },
  } = await measured(reading, scores, tailBelow);
  return {
    model: scores.id,
    ...overall,
    ...measureByArticle(test, margins),
    correctedTestArticles: countCorrectedTests(reading.library),
    labels,
  };
}

export async function quality(reading: Reading, model?: string, tailBelow?: number): Promise<Quality> {
  const evaluation = await evaluate(reading, model, tailBelow);
  const yardstick = await yardstickScores(reading, evaluation.model);
  return {
    evaluation,
    yardstick: yardstick ? (await measured(reading, yardstick, tailBelow)).metrics : null,
    acceptance: acceptanceOf(reading.library, evaluation.model),
  };
}

export async function compareModels(
  reading: Reading,
  model: string | undefined,
  other: string,
  tailBelow = DEFAULT_TAIL_BELOW,
): Promise<Comparison> {
  const both = [await scoresOf(reading, model), await scoresOf(reading, other)] as const;
  const { testLabels, test } = unseenTestData(reading.library, ...both);

  async function aligned({ lens, onTest }: Scores) {
    const places = testLabels.map((name) => lens.names.indexOf(name));
    return (await onTest(test)).map((margins) => Float32Array.from(places, (place) => margins[place] ?? -Infinity));
  }
  const trainCounts = new Map(both[0].lens.tags.map(({ name, trainCount }) => [name, trainCount]));
  const labels = testLabels.map((name) => ({ name, isTail: (trainCounts.get(name) ?? 0) < tailBelow }));
  return compare(labels, test, [await aligned(both[0]), await aligned(both[1])]);
}
