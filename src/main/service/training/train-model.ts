// One run's work, from its gathered articles to a model in use.
import type { Message } from '../../../shared/messages';
import { LEARNING_MODEL } from '../../../shared/models';
import { BASELINE_KIND, DEFAULT_KIND, type TrainRequest } from '../../engine';
import { getSetting } from '../../library/db/settings';
import { shiftsOf } from '../../library/models/learning-model';
import {
  addModel,
  articlesFile,
  baselineOf,
  cleanUpTraining,
  hasModel,
  trainingCaches,
  trainingFiles,
} from '../../library/models/models';
import { inheritHeldOut } from '../../ml/metrics/kept-scores';
import { noteLearned } from '../learning/status';
import { activateTrained } from '../models/activation';
import { recordHistory } from '../quality/history';
import type { Context } from '../runtime/context';
import type { JobControl } from '../runtime/jobs';
import type { Parent } from './parent';
import { quickModelFor } from './quick-model';
import { summaryOf } from './summary';
import { reasonToKeepActive } from './take-over';
import type { LockedRun, TrainingRun } from './training-run';

const REVIEWS_FOR_A_BASELINE = 20;

/** The model stands without it, so a cancel or a failure here only leaves it with no baseline. */
async function trainBaseline(
  { engine }: Context,
  request: TrainRequest,
  { signal, report }: JobControl,
): Promise<void> {
  report({ phase: 'baseline' });
  await engine
    .train(
      { ...request, kind: BASELINE_KIND, settings: {}, files: { ...request.files, ...request.baselineFiles } },
      { signal, onProgress: ({ fraction, secondsLeft }) => report({ phase: 'baseline', fraction, secondsLeft }) },
    )
    .catch(() => {});
}

/** Trains and measures a model, and then tags the library with it. */
export async function trainModel(
  context: Context,
  run: TrainingRun,
  locked: LockedRun,
  control: JobControl,
  parent?: Parent,
) {
  const { library, engine } = context;
  const { id, options, outline, encoderFolder } = run;
  const began = performance.now();
  const seconds = () => Math.round(performance.now() - began) / 1000;
  const resumed: Message[] = locked.isResumed ? [{ code: 'resumedTraining' }] : [];
  const request: TrainRequest = {
    kind: options.kind!,
    settings: { ...parent?.settings, ...options.settings },
    seed: options.seed,
    articlesFile: articlesFile(library, id),
    encoderFolder,
    files: trainingFiles(library, id),
    caches: trainingCaches(library),
    baselineFiles: trainingFiles(library, baselineOf(id)),
    parent: parent?.startFor(outline.labels),
  };

  const quickModel = quickModelFor(context, run, control, (own, manifest, device) =>
    summaryOf(library, run, manifest, { ...device, id: own, peakMegabytes: 0, seconds: seconds(), notes: [] }),
  );

  // The default kind often trains in seconds, and starting the tagging process would add a good part of that.
  if (request.kind === DEFAULT_KIND) engine.warmUp();

  let summary, hasBaseline;
  try {
    const trained = await engine.train(
      { ...request, quickFiles: quickModel.files },
      {
        backend: options.backend,
        signal: control.signal,
        onProgress: (progress) => control.report({ ...progress, notes: [...resumed, ...(progress.notes ?? [])] }),
        onQuickModel: quickModel.use,
      },
    );
    const { manifest, device, notes, peakMegabytes } = trained;
    hasBaseline = trained.hasBaseline;
    const facts = { id, backend: device.backend, device: device.device, peakMegabytes, seconds: seconds() };
    summary = summaryOf(library, run, manifest, { ...facts, notes: [...resumed, ...notes] });
    if (request.parent) inheritHeldOut(request.files.heldOut, request.parent.heldOut, request.parent.places);
    // The thresholds that the analyst set as they went hold for the model that takes over.
    const isLearning = getSetting(library, 'activeModel') === LEARNING_MODEL && request.kind === DEFAULT_KIND;
    addModel(library, summary, outline.labels, isLearning ? shiftsOf(library, LEARNING_MODEL) : parent?.shifts);
  } finally {
    await quickModel.settle();
  }
  // The model is listed and may now be deleted, but the run's articles stay for its baseline.
  locked.lock.release();

  const kept = await reasonToKeepActive(context, run, summary);
  if (!kept && run.state) noteLearned(library, run.state);
  const { tagged, notes } = kept ? { tagged: 0, notes: [kept] } : await activateTrained(context, id, control);
  if (!kept) await recordHistory(context);
  const canCompare = outline.reviewed >= REVIEWS_FOR_A_BASELINE;
  if (request.kind !== BASELINE_KIND && canCompare && !hasBaseline && !parent && !control.signal.aborted)
    await trainBaseline(context, request, control);
  // The model may have been deleted while its baseline was being trained.
  if (!hasModel(library, id)) cleanUpTraining(library, id);
  return { ...summary, notes: [...summary.notes, ...notes], active: !kept, tagged };
}
