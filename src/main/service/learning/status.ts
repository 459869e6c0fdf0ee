// Whether Tagwire learns as the analyst goes, and from which model it goes on.
import type { ListedModel } from '../../../shared/model-list';
import { LEARNING_MODEL, type LearningStatus } from '../../../shared/models';
import { learnsFromNames } from '../../engine';
import type { Library } from '../../library/db/library';
import { clearSetting, getSetting, setSetting } from '../../library/db/settings';
import { listModels } from '../../library/models/models';
import type { LessonState } from '../../library/training/lesson';

const canGoOn = ({ kind, settings }: ListedModel) => learnsFromNames(kind, settings);

/** A model that the analyst chose, or trained of another kind, stays in use as it is. */
export function learningStatus(library: Library): LearningStatus {
  if (getSetting(library, 'learning') === 'off') return 'off';
  const [active, pinned] = [getSetting(library, 'activeModel'), getSetting(library, 'pinnedModel')];
  return active !== undefined && active === pinned ? 'pinned' : 'on';
}

export function setLearning(library: Library, on: boolean): void {
  library.write(() => {
    if (!on) return setSetting(library, 'learning', 'off');
    for (const name of ['learning', 'pinnedModel'] as const) clearSetting(library, name);
    noteLearned(library, { tags: '', decisions: '', news: 0 });
  });
}

/** For a model that the analyst has put to use themselves. */
export function pinModel(library: Library, id: string): void {
  if (id === LEARNING_MODEL) setLearning(library, true);
  else setSetting(library, 'pinnedModel', id);
}

/** For one that has just been trained and put to use. */
export function noteTrained(library: Library, id: string): void {
  const model = listModels(library).find((own) => own.id === id);
  if (model && !canGoOn(model)) pinModel(library, id);
}

/** The last trained model, whose knowledge the learning one builds on. A starter's topics go on by their names. */
export function baseModel(library: Library): ListedModel | undefined {
  const models = listModels(library);
  const active = models.find((model) => model.active);
  const base = active?.id === LEARNING_MODEL ? models.find(({ id }) => id === active.parent) : active;
  return base && base.origin !== 'starter' && canGoOn(base) ? base : undefined;
}

/** What the model in use had to learn from. Undefined for one that an earlier version trained. */
export const lastLearned = (library: Library) =>
  JSON.parse(getSetting(library, 'learnedFrom') ?? 'null') as LessonState | null;

export const noteLearned = (library: Library, state: LessonState) =>
  setSetting(library, 'learnedFrom', JSON.stringify(state));
