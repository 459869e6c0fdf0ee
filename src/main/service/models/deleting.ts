import { Problem } from '../../../shared/problem';
import type { Library } from '../../library/db/library';
import { modelsMarkedDeleted } from '../../library/models/model-files';
import { deleteModels, hasModel } from '../../library/models/models';
import { modelsBeingTuned } from '../training/training-run';

/** A fine-tuned model is whole without its parent, but only once its training has ended. */
export function deleteUnusedModels(library: Library, given: string[]) {
  const deleted = [...new Set(given)];
  const tuned = modelsBeingTuned(library).find((id) => deleted.includes(id) && hasModel(library, id));
  if (tuned) throw new Problem('modelBeingTuned', { model: tuned });
  deleteModels(library, deleted);
  const kept = modelsMarkedDeleted(library);
  return { deleted, keptForBackups: deleted.filter((id) => kept.includes(id)) };
}
