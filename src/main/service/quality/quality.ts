import { DEFAULT_TAIL_BELOW } from '../../../shared/models';
import type { Comparison, Evaluation, Quality } from '../../../shared/quality';
import { measureByArticle } from '../../ml/metrics/by-article';
import { compare } from '../../ml/metrics/compare';
import { measure, withUnknown } from '../../ml/metrics/measure';
import { acceptanceOf, countCorrectedTests } from '../../library/quality/feedback';
import type { QueryContext } from '../runtime/query-context';
import { scoresOf, unseenTestData, baselineScores, type Scores } from './scores';

async function measured({ library }: QueryContext, scores: Scores, tailBelow?: number) {
  const { mapping, onTest } = scores;
  const { testLabels, test } = unseenTestData(library, scores);
  const margins = await onTest(test);
  return { test, margins, metrics: measure(withUnknown(mapping.tags, testLabels), test, margins, tailBelow) };
}

export async function evaluate(context: QueryContext, model?: string, tailBelow?: number): Promise<Evaluation> {
  const scores = await scoresOf(context, model);
  const {
    test,
    margins,
    metrics: { labels, ...overall },
  } = await measured(context, scores, tailBelow);
  return {
    model: scores.id,
    ...overall,
    ...measureByArticle(test, margins),
    correctedTestArticles: countCorrectedTests(context.library),
    labels,
  };
}

export async function quality(context: QueryContext, model?: string, tailBelow?: number): Promise<Quality> {
  const evaluation = await evaluate(context, model, tailBelow);
  const baseline = await baselineScores(context, evaluation.model);
  return {
    evaluation,
    baseline: baseline ? (await measured(context, baseline, tailBelow)).metrics : null,
    acceptance: acceptanceOf(context.library, evaluation.model),
  };
}

export async function compareModels(
  context: QueryContext,
  model: string | undefined,
  other: string,
  tailBelow = DEFAULT_TAIL_BELOW,
): Promise<Comparison> {
  const both = [await scoresOf(context, model), await scoresOf(context, other)] as const;
  const { testLabels, test } = unseenTestData(context.library, ...both);

  async function aligned({ mapping, onTest }: Scores) {
    const places = testLabels.map((name) => mapping.names.indexOf(name));
    return (await onTest(test)).map((margins) => Float32Array.from(places, (place) => margins[place] ?? -Infinity));
  }
  const trainCounts = new Map(both[0].mapping.tags.map(({ name, trainCount }) => [name, trainCount]));
  const labels = testLabels.map((name) => ({ name, isTail: (trainCounts.get(name) ?? 0) < tailBelow }));
  return compare(labels, test, [await aligned(both[0]), await aligned(both[1])]);
}
