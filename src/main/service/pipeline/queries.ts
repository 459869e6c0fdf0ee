import { countSuggested, countUnsettled } from '../../library/models/suggestions';
import { countWaiting } from '../../library/pipeline/pending';
import type { StageName } from '../../library/pipeline/triggers';
import type { QueryContext } from '../runtime/query-context';
import { STAGES } from './stages';

/** These run on a query thread. */
export const pipelineQueries = (context: QueryContext) => ({
  async computeStage(stage: StageName, keys: number[], scopes?: string[]) {
    // The last batch's writes wait for the disk here, and not on the thread that answers the analyst.
    context.library.checkpoint();
    return STAGES[stage].compute(context, keys, scopes);
  },
  countWaiting: countWaiting.bind(null, context.library),
  countSuggested: countSuggested.bind(null, context.library),
  countUnsettled: countUnsettled.bind(null, context.library),
});
