// Whether a newly trained model takes over from the active one.
import type { Message } from '../../../shared/messages';
import { ENOUGH_REVIEWS, type ListedModel } from '../../../shared/model-list';
import type { ModelSummary } from '../../../shared/models';
import { learnsFromNames } from '../../engine';
import type { Library } from '../../library/db/library';
import { namesOfLabels } from '../../library/models/learning-model';
import { listModels } from '../../library/models/models';
import { learnedFromSample, learnsFromSample } from '../../library/sources/sample';
import { listTags } from '../../library/triage/tags';
import type { Context } from '../runtime/context';
import type { TrainingRun } from './training-run';

/** Two trainings of the same model differ by about this much. */
const CLEARLY_WORSE_BY = 0.01;
/** Fewer validation articles than this cannot show that a model is no worse. */
const ENOUGH_TO_PROVE = 30;

type Trained = Pick<ModelSummary, 'id' | 'kind' | 'settings'>;

/** A note, if most of the analyst's tags that have suggestions now would have none. */
function lostTags(library: Library, rival: ListedModel, labels: string[]): Message | undefined {
  const covered = new Set(namesOfLabels(library, rival.id).map(([, name]) => name));
  const tags = listTags(library).filter(({ name, starter }) => covered.has(name) && !starter);
  const lost = tags.filter(({ name }) => !labels.includes(name)).length;
  return 2 * lost > tags.length ? { code: 'keptForItsTags', values: { lost, tags: tags.length } } : undefined;
}

/** Why the active model stays, if it does. One that cannot be loaded cannot be compared. */
export async function reasonToKeepActive(
  { library, queries }: Context,
  { options: { unlessWorse, cautiously }, outline, quickId }: TrainingRun,
  { id, kind, settings }: Trained,
): Promise<Message | undefined> {
  const rival = listModels(library).find(({ active }) => active);
  if (!rival) return undefined;
  const isDefault = learnsFromNames(kind, settings);
  // The default kind goes on from what these have learned, and the sample's model was never meant for real news.
  const isSuperseded =
    (isDefault && (rival.origin === 'learning' || rival.origin === 'starter' || rival.id === quickId)) ||
    (learnedFromSample(rival) && !learnsFromSample(library));
  const isCautious = cautiously && !isSuperseded;
  if (!isCautious && !unlessWorse) return undefined;

  const lost = isCautious && lostTags(library, rival, outline.labels);
  if (lost) return lost;
  const scores = await queries.ask.compareOnValidation(id, rival.id).catch(() => null);
  if (scores && scores.own < scores.rival - (unlessWorse ? 0 : CLEARLY_WORSE_BY))
    return {
      code: 'keptActiveModel',
      values: { own: (100 * scores.own).toFixed(1), rival: (100 * scores.rival).toFixed(1) },
    };
  // Examples that were only taught are a tag's likeliest stories, and do not show what it does to everyday news.
  const isProven = (scores?.articles ?? 0) >= ENOUGH_TO_PROVE && outline.reviewed >= ENOUGH_REVIEWS;
  const isTried = isDefault || (kind === rival.kind && !learnsFromNames(rival.kind, rival.settings));
  return isCautious && !isTried && !isProven ? { code: 'keptUnproven' } : undefined;
}
