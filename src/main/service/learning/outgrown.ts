// A full training starts unasked only when the reviews have outgrown the last one.
import { isFromElsewhere } from '../../../shared/model-list';
import { DEFAULT_SEED } from '../../../shared/models';
import { getSetting, setSetting } from '../../library/db/settings';
import { listModels } from '../../library/models/models';
import { deleteUnusedModels } from '../models/deleting';
import type { Context } from '../runtime/context';
import { train } from '../training/training';
import { baseModel, learningStatus } from './status';

/** With fewer reviews, a full training adds little to what is learned as the analyst goes. */
const REVIEWS = { least: 300, growth: 1.3 };
/** A training learns from at least this share of the reviewed articles. */
const TRAINING_SHARE = 0.85;

export async function trainIfOutgrown(context: Context): Promise<void> {
  const { library, jobs, queries } = context;
  if (learningStatus(library) !== 'on' || jobs.list().length > 0) return;
  const { reviewed, learnsFromSample } = await queries.ask.overview();
  const base = baseModel(library);
  const last = Math.max(
    Number(getSetting(library, 'reviewedAtTraining') ?? 0),
    (base?.trainArticles ?? 0) / TRAINING_SHARE,
  );
  if (learnsFromSample || reviewed < Math.max(REVIEWS.least, REVIEWS.growth * last)) return;

  // Noted first, so that a training which is cancelled or fails is not started again and again.
  setSetting(library, 'reviewedAtTraining', String(reviewed));
  const { wordVectors: _, ...settings } = base?.settings ?? { budget: 'quick' };
  const from = isFromElsewhere(listModels(library), base?.id) ? base!.id : undefined;
  try {
    const { id } = await train(context, { seed: DEFAULT_SEED, from, settings: from ? {} : settings });
    const earlier = getSetting(library, 'unaskedModel');
    setSetting(library, 'unaskedModel', id);
    if (listModels(library).some((model) => model.id === earlier && !model.active))
      deleteUnusedModels(library, [earlier!]);
  } finally {
    context.changed();
  }
}
