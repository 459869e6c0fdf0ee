import type { qualityCalls } from '../../../shared/contract/quality';
import type { HandlersOf } from '../../../shared/serve';
import { setShift } from '../../library/models/models';
import { noteErrorsSeen } from '../../library/quality/feedback';
import { saveDraw } from '../../library/quality/spot-checks';
import { assignSplits } from '../../library/training/splits';
import { requireTag } from '../../library/triage/tags';
import { exportQuality } from '../reports/exporting';
import { isActive } from './estimates';
import { influences } from './explaining';
import { saveHistory } from './history';
import { locateModel } from '../models/tag-mapping';
import { announcing } from '../runtime/announcing';
import type { Context } from '../runtime/context';

export function qualityHandlers(context: Context): HandlersOf<typeof qualityCalls> {
  const { library, history, queries } = context;
  const changing = announcing(context);
  /** Articles that were reviewed since the last training join the test split first. */
  async function measuring() {
    await assignSplits(library);
    return queries.ask;
  }

  return {
    evaluate: async ({ model, tailBelow }) => (await measuring()).evaluate(model, tailBelow),
    estimateQuality: async ({ model }) => (await measuring()).estimates(model),
    async quality({ model, tailBelow }) {
      const result = await (await measuring()).quality(model, tailBelow);
      if (isActive(library, result.evaluation.model)) await saveHistory(context, result.evaluation.tagEstimates);
      return result;
    },
    compareModels: async ({ model, other, tailBelow }) => (await measuring()).compareModels(model, other, tailBelow),
    async tagQuality({ model, tag }) {
      const result = await queries.ask.tagQuality(model, tag);
      noteErrorsSeen(
        library,
        [...result.misses, ...result.alarms].map(({ key }) => key),
      );
      return result;
    },
    mistakesShown: ({ keys }) => noteErrorsSeen(library, keys),
    async startSpotCheck({ tag }) {
      const draw = await queries.ask.spotCheckDraw(tag);
      saveDraw(library, draw);
      return draw.stories.map(({ key }) => key);
    },
    storiesBetween: ({ tag, other }) => queries.ask.storiesBetween(tag, other),
    tagHistory: ({ tag }) => queries.ask.tagHistory(tag),
    setThreshold: changing(({ model, tag, shift }) => {
      const { id } = locateModel(library, model);
      history.record({ kind: 'threshold' }, () => setShift(library, id, requireTag(library, tag), shift));
    }),
    exportQuality: (request) => measuring().then(() => exportQuality(context, request)),

    cooccurrence: (request) => queries.ask.labelGraph(request),
    influences: ({ article, tag }) => influences(context, article, tag),
  };
}
