import type { QueryContext } from '../runtime/query-context';
import { labelGraph } from './label-graph';
import { tagHistory } from './history';
import { compareModels, estimates, evaluate, quality } from './quality';
import { spotCheckDraw, storiesBetween } from './spot-checks';
import { suspects } from './suspects';
import { tagQuality } from './tag-quality';

/** These run on a query thread. */
export const qualityQueries = (context: QueryContext) => ({
  labelGraph: labelGraph.bind(null, context),
  evaluate: evaluate.bind(null, context),
  quality: quality.bind(null, context),
  tagQuality: tagQuality.bind(null, context),
  compareModels: compareModels.bind(null, context),
  estimates: estimates.bind(null, context),
  spotCheckDraw: spotCheckDraw.bind(null, context),
  storiesBetween: storiesBetween.bind(null, context),
  tagHistory: tagHistory.bind(null, context),
  suspects: suspects.bind(null, context),
});
