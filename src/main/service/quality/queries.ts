import type { QueryContext } from '../runtime/query-context';
import { labelGraph } from './label-graph';
import { compareModels, evaluate, quality } from './quality';
import { suspects } from './suspects';
import { tagQuality } from './tag-quality';

/** These run on a query thread. */
export const qualityQueries = (context: QueryContext) => ({
  labelGraph: labelGraph.bind(null, context),
  evaluate: evaluate.bind(null, context),
  quality: quality.bind(null, context),
  tagQuality: tagQuality.bind(null, context),
  compareModels: compareModels.bind(null, context),
  suspects: suspects.bind(null, context),
});
