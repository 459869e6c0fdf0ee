import type { Overview } from '../../../shared/contract';
import { countArticles, countTaughtSince } from '../../library/triage/articles';
import type { Library } from '../../library/db/library';
import { activeOwnModel } from '../../library/models/models';
import { hasSample, learnsFromSample } from '../../library/sources/sample';
import { countTags } from '../../library/triage/tags';
import { learningStatus } from '../learning/status';
import { getSetting, timeZoneOf } from '../../library/db/settings';

/** Retraining pays once the corrections are a tenth of what the model learned from, within these bounds. */
const WORTH_RETRAINING = { share: 0.1, least: 10, most: 100 };

/** A library with this many tags has found its own. The sample's and the starters' are fewer. */
const MANY_TAGS = 50;

export function overview(library: Library): Overview {
  const model = activeOwnModel(library);
  const taught = countTaughtSince(library, model ? Date.parse(model.createdAt) - 1000 * model.seconds : 0);
  const tags = countTags(library);
  const { share, least, most } = WORTH_RETRAINING;
  return {
    folder: library.folder,
    timeZone: timeZoneOf(library),
    ...countArticles(library),
    hasSample: hasSample(library),
    learnsFromSample: learnsFromSample(library),
    activeModel: model?.id ?? null,
    tags,
    wantsTopics: !getSetting(library, 'topicsOffered') && tags < MANY_TAGS,
    learning: learningStatus(library),
    taught,
    worthRetraining: model !== undefined && taught >= Math.min(most, Math.max(least, share * model.trainArticles)),
  };
}
