import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Message } from '../../../shared/messages';
import type { ModelSummary } from '../../../shared/models';
import { Problem } from '../../../shared/problem';
import { DEFAULT_KIND, kindEntry, type Manifest } from '../../engine';
import type { TrainRequest } from '../../engine';
import type { Lock } from '../../library/db/locks';
import { addModel, cleanUpTraining, trainingCaches, trainingFiles, baselineOf } from '../../library/models/models';
import { learnsFromSample } from '../../library/sources/sample';
import { getSetting } from '../../library/db/settings';
import type { Context } from '../runtime/context';
import { wasInterrupted, type JobControl } from '../runtime/jobs';
import { encoderFor, rememberEncoder } from '../models/encoders';
import { openParent } from './parent';
import { activateTrained } from '../models/activation';
import { interimModelsFor } from './interim-models';
import { installStarter } from '../models/starters';
import { fingerprintOf, gatherData } from './training-data';
import {
  takeUnfinishedRun,
  recordTrainingRun,
  type LockedRun,
  type TrainOptions,
  type TrainingRun,
} from './training-run';

const BASELINE_KIND = 'linear';
/** A training that keeps bringing the service down is given up. */
const MOST_STARTS = 5;

export const newModelId = (kind: string) => `${kind}-${randomBytes(3).toString('hex')}`;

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

/** A note, if the active model does better on validation articles. One that cannot be loaded is no rival. */
async function setback({ library, queries }: Context, id: string): Promise<Message | undefined> {
  const rival = getSetting(library, 'activeModel');
  const scores = rival ? await queries.ask.compareOnValidation(id, rival).catch(() => null) : null;
  if (!scores || scores.own >= scores.rival) return undefined;
  return {
    code: 'keptActiveModel',
    values: { own: (100 * scores.own).toFixed(1), rival: (100 * scores.rival).toFixed(1) },
  };
}

type Parent = ReturnType<typeof openParent>;

function summaryOf(
  { library }: Context,
  { options, dataset }: TrainingRun,
  { kind, settings, history, metrics, parent }: Manifest,
  facts: Pick<ModelSummary, 'id' | 'backend' | 'device' | 'peakMegabytes' | 'notes' | 'seconds'>,
) {
  const aboutData: Message[] = learnsFromSample(library) ? [{ code: 'learnedFromSample' }] : [];
  return {
    ...facts,
    kind,
    parent: parent ?? undefined,
    createdAt: new Date().toISOString(),
    seed: options.seed,
    settings,
    trainArticles: dataset.train.length,
    history,
    metrics,
    notes: [...facts.notes, ...aboutData],
  };
}

/** Trains and measures a model, and then tags the library with it. */
async function runTraining(context: Context, run: TrainingRun, lock: Lock, control: JobControl, parent?: Parent) {
  const { library, engine } = context;
  const { id, options, dataset, encoderFolder, starts } = run;
  const began = performance.now();
  const seconds = () => Math.round(performance.now() - began) / 1000;
  const resumed: Message[] = starts > 1 ? [{ code: 'resumedTraining' }] : [];
  const request: TrainRequest = {
    kind: options.kind!,
    settings: { ...parent?.settings, ...options.settings },
    seed: options.seed,
    dataset,
    encoderFolder,
    files: trainingFiles(library, id),
    caches: trainingCaches(library),
    baselineFiles: trainingFiles(library, baselineOf(id)),
    parent: parent?.startFor(dataset.labels),
  };

  const interimModels = interimModelsFor(context, run, request, control, (own, manifest, learned) => {
    const facts = { id: own, backend: 'cpu' as const, device: '', peakMegabytes: 0, seconds: seconds() };
    return summaryOf(context, { ...run, dataset: learned }, manifest, {
      ...facts,
      notes: [{ code: 'standIn' }],
    });
  });

  let summary;
  try {
    await interimModels.sketch();
    const { manifest, device, notes, peakMegabytes } = await engine.train(request, {
      backend: options.backend,
      signal: control.signal,
      onProgress: (progress) => control.report({ ...progress, notes: [...resumed, ...(progress.notes ?? [])] }),
      onFirstModel: (first) => interimModels.offer(first),
    });
    const facts = { id, backend: device.backend, device: device.device, peakMegabytes, seconds: seconds() };
    summary = summaryOf(context, run, manifest, { ...facts, notes: [...resumed, ...notes] });
    addModel(library, summary, dataset.labels, parent?.shifts);
  } finally {
    await interimModels.settled();
    lock.release();
    if (!wasInterrupted(control.signal)) cleanUpTraining(library, id);
  }

  const worse = options.unlessWorse ? await setback(context, id) : undefined;
  const { tagged, notes } = worse ? { tagged: 0, notes: [worse] } : await activateTrained(context, id, control);
  if (!worse && notes.length === 0) interimModels.remove();
  if (request.kind !== BASELINE_KIND && !interimModels.wasOffered() && !parent && !control.signal.aborted)
    await trainBaseline(context, request, control);
  return { ...summary, notes: [...summary.notes, ...notes], active: !worse, tagged };
}

function resumeRun(context: Context, { run, lock }: LockedRun, control: JobControl, parent?: Parent) {
  const again = { ...run, starts: run.starts + 1 };
  return runTraining(context, again, recordTrainingRun(context.library, again, lock), control, parent);
}

/** The same request on the same articles goes on from where a crash left it. */
export function train(context: Context, given: TrainOptions) {
  const { library, jobs } = context;
  return jobs.run({ kind: 'train', phase: 'preparing' }, async (control) => {
    if (given.from) await installStarter(context, given.from);
    const parent = given.from === undefined ? undefined : openParent(library, given.from);
    const kind = given.kind ?? parent?.kind ?? DEFAULT_KIND;
    // The kind becomes part of a file's name, so it is checked first.
    kindEntry(kind);
    if (parent && parent.kind !== kind) throw new Problem('kindFixedByParent', { kind: parent.kind });
    if (parent && given.settings.encoder !== undefined) throw new Problem('sizesFixedByParent');
    const options = { ...given, kind };
    const dataset = await gatherData(context, parent?.tags);
    const encoderFolder = parent ? undefined : await encoderFor(context, kind, options.settings, control);
    rememberEncoder(context, options.settings);
    control.signal.throwIfAborted();

    const locked = takeUnfinishedRun(
      library,
      (found) =>
        isDeepStrictEqual([found.options, found.encoderFolder], [options, encoderFolder]) &&
        fingerprintOf(found.dataset) === fingerprintOf(dataset),
    );
    if (locked) return resumeRun(context, locked, control, parent);
    const run = {
      id: newModelId(kind),
      standInId: newModelId(BASELINE_KIND),
      options,
      dataset,
      encoderFolder,
      starts: 1,
    };
    return runTraining(context, run, recordTrainingRun(library, run), control, parent);
  });
}

/** Goes on with a training that a crash or a quit broke off, if there is one. */
export async function resumeTraining(context: Context) {
  const locked = takeUnfinishedRun(context.library, ({ starts }) => starts < MOST_STARTS);
  if (!locked) return undefined;
  const { from } = locked.run.options;
  try {
    return await context.jobs.run({ kind: 'train', phase: 'preparing' }, (control) =>
      resumeRun(context, locked, control, from === undefined ? undefined : openParent(context.library, from)),
    );
  } finally {
    locked.lock.release();
    context.changed();
  }
}
