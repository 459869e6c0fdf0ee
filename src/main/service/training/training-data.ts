import type { TrainingScope } from '../../library/training/dataset';
import { assignSplits, bindPartlyDecided } from '../../library/training/splits';
import type { DatasetOutline } from '../../ml/dataset-file';
import type { Context } from '../runtime/context';

/** Writes the articles to learn from into a file. */
export async function gatherData(
  { library, queries }: Context,
  file: string,
  scope?: TrainingScope,
): Promise<DatasetOutline> {
  await assignSplits(library);
  bindPartlyDecided(library);
  return queries.ask.writeTrainingData(file, scope);
}
