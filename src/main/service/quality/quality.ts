import { DEFAULT_TAIL_BELOW } from '../../../shared/models';
import {
  ENOUGH_ARTICLES,
  type Comparison,
  type Estimates,
  type Evaluation,
  type Quality,
} from '../../../shared/quality';
import { measureByArticle } from '../../ml/metrics/by-article';
import { compare } from '../../ml/metrics/compare';
import { measure, withUnknown } from '../../ml/metrics/measure';
import { acceptanceOf, countCorrected } from '../../library/quality/feedback';
import { reviewedCells } from '../../library/quality/reviewed';
import type { QueryContext } from '../runtime/query-context';
import { estimatesOf, isActive } from './estimates';
import { fairStories } from './fair-stories';
import { fixesOf } from './fixes';
import { scoresOf, unseenTestData, baselineScores, type Scores } from './scores';

async function onTestSplit({ library }: QueryContext, scores: Scores, tailBelow?: number) {
  const { mapping, onTest } = scores;
  const { testLabels, test } = await unseenTestData(library, scores);
  const margins = await onTest(test);
  return { test, margins, metrics: measure(withUnknown(mapping.tags, testLabels), test, margins, tailBelow) };
}

export async function estimates(context: QueryContext, model?: string): Promise<Estimates> {
  const scores = await scoresOf(context, model);
  return estimatesOf(context.library, scores, await fairStories(context.library, scores));
}

async function evaluated(context: QueryContext, model?: string, tailBelow?: number) {
  const scores = await scoresOf(context, model);
  const {
    test,
    margins,
    metrics: { labels, ...overall },
  } = await onTestSplit(context, scores, tailBelow);
  const fair = await fairStories(context.library, scores);
  const evaluation: Evaluation = {
    model: scores.id,
    ...overall,
    ...measureByArticle(test, margins),
    correctedTestArticles: countCorrected(context.library),
    labels,
    ...estimatesOf(context.library, scores, fair),
  };
  return { scores, fair, evaluation };
}

export const evaluate = async (context: QueryContext, model?: string, tailBelow?: number) =>
  (await evaluated(context, model, tailBelow)).evaluation;

export async function quality(context: QueryContext, model?: string, tailBelow?: number): Promise<Quality> {
  const { library } = context;
  const { scores, fair, evaluation } = await evaluated(context, model, tailBelow);
  const baseline = await baselineScores(context, scores.id);
  const acceptance = acceptanceOf(library, scores.id);
  return {
    evaluation,
    baseline: baseline ? (await onTestSplit(context, baseline, tailBelow)).metrics : null,
    acceptance,
    fixes: isActive(library, scores.id)
      ? fixesOf(library, scores.mapping, fair, evaluation.tagEstimates, acceptance)
      : [],
  };
}

/** The test articles, or where those are too few, every story that is fair to both models. Margins are in each model's order. */
async function sharedArticles({ library }: QueryContext, both: Scores[]) {
  const { testLabels: names, test } = await unseenTestData(library, ...both);
  if (test.length >= ENOUGH_ARTICLES)
    return { names, articles: test, margins: await Promise.all(both.map(({ onTest }) => onTest(test))) };
  const fair = await Promise.all(both.map((scores) => fairStories(library, scores)));
  const byKey = fair.map(({ rows }) => new Map(rows.map(({ key, margins }) => [key, margins])));
  const keys = [...byKey[0]!.keys()].filter((key) => byKey[1]!.has(key));
  const cells = reviewedCells(library, keys, names);
  return {
    names,
    articles: [...cells.values()].map((own) => ({ cells: own })),
    margins: byKey.map((own) => [...cells.keys()].map((key) => own.get(key)!)),
  };
}

export async function compareModels(
  context: QueryContext,
  model: string | undefined,
  other: string,
  tailBelow = DEFAULT_TAIL_BELOW,
): Promise<Comparison> {
  const both = [await scoresOf(context, model), await scoresOf(context, other)];
  const { names, articles, margins } = await sharedArticles(context, both);

  function aligned(side: number) {
    const places = names.map((name) => both[side]!.mapping.names.indexOf(name));
    return margins[side]!.map((own) => Float32Array.from(places, (place) => own[place] ?? -Infinity));
  }
  const trainCounts = new Map(both[0]!.mapping.tags.map(({ name, trainCount }) => [name, trainCount]));
  const labels = names.map((name) => ({ name, isTail: (trainCounts.get(name) ?? 0) < tailBelow }));
  return compare(labels, articles, [aligned(0), aligned(1)]);
}
