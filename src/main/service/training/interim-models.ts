// A library with no model of its own gets linear ones while it waits for a better.
import type { Dataset } from '../../../shared/examples';
import type { StoredSummary } from '../../../shared/model-list';
import type { Manifest } from '../../engine';
import type { TrainRequest } from '../../engine';
import {
  activeOwnModel,
  addModel,
  copyModelFiles,
  removeModel,
  trainingFiles,
  baselineOf,
} from '../../library/models/models';
import type { Context } from '../runtime/context';
import type { JobControl } from '../runtime/jobs';
import { activateTrained } from '../models/activation';
import type { TrainingRun } from './training-run';

/** Past this many articles times tags, even the linear model is a wait, so a sketch from a sample comes first. */
const SKETCH_ABOVE_CELLS = 2_000_000;
const SAMPLE = { train: 2000, others: 500 };

const spread = <T>(items: T[], most: number) => items.filter((_, i) => i % Math.ceil(items.length / most) === 0);

const sampleOf = (dataset: Dataset): Dataset => ({
  ...dataset,
  train: spread(dataset.train, SAMPLE.train),
  valid: spread(dataset.valid, SAMPLE.others),
  test: spread(dataset.test, SAMPLE.others),
  unlabelled: spread(dataset.unlabelled, SAMPLE.others),
});

export function interimModelsFor(
  context: Context,
  { id, standInId }: TrainingRun,
  request: TrainRequest,
  { signal, report }: JobControl,
  summaryOf: (id: string, manifest: Manifest, dataset: Dataset) => StoredSummary,
) {
  const { library, engine } = context;
  const sketchId = `${standInId}s`;
  // Nothing that goes wrong with an interim model may stop the training.
  let work: Promise<unknown> = Promise.resolve();
  const inTurn = (task: () => Promise<unknown>) => void (work = work.then(task).catch(() => {}));
  let offered = false;

  function use(own: string, manifest: Manifest, dataset: Dataset) {
    addModel(library, summaryOf(own, manifest, dataset), dataset.labels);
    return activateTrained(context, own, { signal, report() {} });
  }

  return {
    async sketch(): Promise<void> {
      const { kind, parent, dataset: whole } = request;
      const isLarge =
        whole.train.length > 2 * SAMPLE.train && whole.train.length * whole.labels.length > SKETCH_ABOVE_CELLS;
      if (kind !== 'auto' || parent || !isLarge || activeOwnModel(library)) return;
      const dataset = sampleOf(whole);
      const trained = await engine
        .train(
          { kind: 'linear', settings: {}, seed: request.seed, dataset, files: trainingFiles(library, sketchId) },
          { signal, onProgress: ({ fraction }) => report({ phase: 'firstModel', fraction }) },
        )
        .catch(() => signal.throwIfAborted());
      if (trained) inTurn(() => use(sketchId, trained.manifest, dataset));
    },

    /** Takes the linear model that a training makes on its way. */
    offer(manifest: Manifest): void {
      if (offered) return;
      offered = true;
      inTurn(async () => {
        if ((activeOwnModel(library)?.id ?? sketchId) !== sketchId || request.settings.budget === 'quick') return;
        copyModelFiles(library, baselineOf(id), standInId);
        const { notes } = await use(standInId, manifest, request.dataset);
        if (notes.length === 0) removeModel(library, sketchId);
      });
    },

    wasOffered: () => offered,
    settled: () => work,
    remove: () => [sketchId, standInId].forEach((own) => removeModel(library, own)),
  };
}
