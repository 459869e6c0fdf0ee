// A library with no model of its own uses the quick model that `auto` makes on its way. It is an ordinary model, and stays.
import type { StoredSummary } from '../../../shared/model-list';
import type { Device } from '../../../shared/models';
import type { Manifest } from '../../engine';
import {
  activeOwnModel,
  addModel,
  baselineOf,
  cleanUpTraining,
  copyModelFiles,
  hasModel,
  trainingFiles,
} from '../../library/models/models';
import { activateTrained } from '../models/activation';
import type { Context } from '../runtime/context';
import type { JobControl } from '../runtime/jobs';
import type { TrainingRun } from './training-run';

type Place = Pick<Device, 'backend' | 'device'>;

export function quickModelFor(
  context: Context,
  { id, quickId, outline }: TrainingRun,
  { signal }: JobControl,
  summaryOf: (id: string, manifest: Manifest, device: Place) => StoredSummary,
) {
  const { library } = context;
  const wanted = quickId && !hasModel(library, quickId) && !activeOwnModel(library) ? quickId : undefined;
  let work: Promise<unknown> | undefined;

  async function putToUse(own: string, manifest: Manifest, device: Place): Promise<void> {
    // The analyst may have chosen a model meanwhile.
    if (activeOwnModel(library)) return;
    copyModelFiles(library, baselineOf(id), baselineOf(own));
    addModel(library, summaryOf(own, manifest, device), outline.labels);
    await activateTrained(context, own, { signal, report() {} });
  }

  return {
    files: wanted === undefined ? undefined : trainingFiles(library, wanted),
    /** Nothing that goes wrong here may stop the training. */
    use: (manifest: Manifest, device: Place) => void (work ??= putToUse(wanted!, manifest, device).catch(() => {})),
    async settle(): Promise<void> {
      await work;
      if (wanted) cleanUpTraining(library, wanted);
    },
  };
}
