import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Message } from '../../../shared/messages';
import { LEARNING_MODEL, type ModelSummary } from '../../../shared/models';
import { Problem, messageOf } from '../../../shared/problem';
import { DEFAULT_KIND, kindEntry, learnsFromNames, type Manifest } from '../../engine';
import type { TrainRequest } from '../../engine';
import { explainFault } from '../../library/db/damage';
import {
  addModel,
  cleanUpTraining,
  hasModel,
  trainingCaches,
  trainingFiles,
  baselineOf,
} from '../../library/models/models';
import { learnsFromSample } from '../../library/sources/sample';
import { getSetting } from '../../library/db/settings';
import { shiftsOf } from '../../library/models/learning-model';
import { tagsWithNoExample } from '../../library/triage/tags';
import { inheritHeldOut } from '../../ml/metrics/kept-scores';
import { noteLearned } from '../learning/status';
import { recordHistory } from '../quality/history';
import type { Context } from '../runtime/context';
import type { JobControl } from '../runtime/jobs';
import { encoderFor, rememberEncoder } from '../models/encoders';
import { openParent } from './parent';
import { activateTrained } from '../models/activation';
import { quickModelFor } from './quick-model';
import { installStarter } from '../models/starters';
import { fingerprintOf, gatherData } from './training-data';
import {
  beginRun,
  endRun,
  holdRun,
  saveRun,
  takeUnfinishedRun,
  type LockedRun,
  type TrainOptions,
  type TrainingRun,
  type UnpreparedRun,
} from './training-run';

const BASELINE_KIND = 'linear';
const REVIEWS_FOR_A_BASELINE = 20;
/** A training that keeps bringing the service down is given up. A quit is no crash. */
const MOST_CRASHES = 5;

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
  { kind, settings, history, metrics, worth, parent }: Manifest,
  facts: Pick<ModelSummary, 'id' | 'backend' | 'device' | 'peakMegabytes' | 'notes' | 'seconds'>,
) {
  const aboutData: Message[] = learnsFromSample(library) ? [{ code: 'learnedFromSample' }] : [];
  const unlearned = tagsWithNoExample(library).filter((name) => !dataset.labels.includes(name));
  if (unlearned.length > 0)
    aboutData.push({ code: 'tagsNotLearned', values: { tags: unlearned.slice(0, 30).join(', ') } });
  return {
    ...facts,
    kind,
    parent: parent ?? undefined,
    createdAt: new Date().toISOString(),
    seed: options.seed,
    settings,
    // These two take their thresholds out of fold, and learn from the validation split too.
    trainArticles: dataset.train.length + ([DEFAULT_KIND, BASELINE_KIND].includes(kind) ? dataset.valid.length : 0),
    history,
    metrics,
    worth,
    notes: [...facts.notes, ...aboutData],
  };
}

/** Trains and measures a model, and then tags the library with it. */
async function runTraining(
  context: Context,
  run: TrainingRun,
  locked: LockedRun,
  control: JobControl,
  parent?: Parent,
) {
  const { library, engine } = context;
  const { id, options, dataset, encoderFolder } = run;
  const began = performance.now();
  const seconds = () => Math.round(performance.now() - began) / 1000;
  const resumed: Message[] = locked.isResumed ? [{ code: 'resumedTraining' }] : [];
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

  const quickModel = quickModelFor(context, run, control, (own, manifest, device) =>
    summaryOf(context, run, manifest, { ...device, id: own, peakMegabytes: 0, seconds: seconds(), notes: [] }),
  );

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
    summary = summaryOf(context, run, manifest, { ...facts, notes: [...resumed, ...notes] });
    if (request.parent) inheritHeldOut(request.files.heldOut, request.parent.heldOut, request.parent.places);
    // The thresholds that the analyst set as they went hold for the model that takes over.
    const isLearning = getSetting(library, 'activeModel') === LEARNING_MODEL && request.kind === DEFAULT_KIND;
    addModel(library, summary, dataset.labels, isLearning ? shiftsOf(library, LEARNING_MODEL) : parent?.shifts);
  } finally {
    await quickModel.settle();
    endRun(library, locked, control.signal);
  }

  const worse = options.unlessWorse ? await setback(context, id) : undefined;
  if (!worse && run.state) noteLearned(library, run.state);
  const { tagged, notes } = worse ? { tagged: 0, notes: [worse] } : await activateTrained(context, id, control);
  if (!worse) await recordHistory(context);
  const canCompare = dataset.train.filter(({ isReviewed }) => isReviewed !== false).length >= REVIEWS_FOR_A_BASELINE;
  if (request.kind !== BASELINE_KIND && canCompare && !hasBaseline && !parent && !control.signal.aborted)
    await trainBaseline(context, request, control);
  // The model may have been deleted while its baseline was being trained.
  if (!hasModel(library, id)) cleanUpTraining(library, id);
  return { ...summary, notes: [...summary.notes, ...notes], active: !worse, tagged };
}

async function prepare(
  context: Context,
  run: UnpreparedRun,
  control: JobControl,
  parent?: Parent,
): Promise<TrainingRun> {
  const { kind, settings } = run.options;
  const state = await context.queries.ask.lessonState();
  const fromNames = learnsFromNames(kind!, { ...parent?.settings, ...settings });
  const dataset = await gatherData(context, { kept: parent?.tags, fromNames });
  const encoderFolder = parent ? undefined : await encoderFor(context, kind!, settings, control);
  rememberEncoder(context, settings);
  control.signal.throwIfAborted();
  return { ...run, dataset, encoderFolder, state };
}

const givenUp = (cause: Message): Message => ({ code: 'trainingGivenUp', values: { cause } });

/** The same request on the same articles goes on from where a crash left it. Any other takes its place. */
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
    const own = beginRun(library, {
      id: newModelId(kind),
      quickId: newModelId(kind),
      options: { ...given, kind },
    });

    return holdRun(library, own, control.signal, async () => {
      const run = await prepare(context, own.run, control, parent);
      const isSame = (found: UnpreparedRun) =>
        isDeepStrictEqual([found.options, found.encoderFolder], [run.options, run.encoderFolder]) &&
        (!found.dataset || fingerprintOf(found.dataset) === fingerprintOf(run.dataset));
      const { taken, lost } = takeUnfinishedRun(library, (found) =>
        isSame(found.run) ? undefined : { code: 'trainingReplaced' },
      );
      const notes = lost.map(givenUp);
      for (const message of notes) context.announce({ type: 'notice', message });
      // The command line shows a job's notes, and no notices.
      const noting: JobControl = {
        ...control,
        report: (progress) => control.report({ ...progress, notes: [...notes, ...(progress.notes ?? [])] }),
      };
      noting.report({ phase: 'preparing' });

      if (!taken) return runTraining(context, saveRun(library, run), own, noting, parent);
      endRun(library, own);
      return holdRun(library, taken, control.signal, () =>
        runTraining(
          context,
          saveRun(library, { ...run, ...taken.run, dataset: taken.run.dataset ?? run.dataset }),
          taken,
          noting,
          parent,
        ),
      );
    });
  });
}

/** Goes on with a training that a crash or a quit broke off, if there is one, and tells of any that is given up. */
export async function resumeTraining(context: Context) {
  const { library, jobs } = context;
  const { taken, lost } = takeUnfinishedRun(library, ({ crashes }) =>
    crashes < MOST_CRASHES ? undefined : { code: 'trainingKeptCrashing', values: { times: crashes } },
  );
  for (const cause of lost) context.announce({ type: 'notice', message: givenUp(cause) });
  if (!taken) return undefined;

  async function resume(locked: LockedRun, control: JobControl) {
    const { options, dataset } = locked.run;
    const parent = options.from === undefined ? undefined : openParent(library, options.from);
    const run = dataset
      ? { ...locked.run, dataset }
      : saveRun(library, await prepare(context, locked.run, control, parent));
    return runTraining(context, run, locked, control, parent);
  }
  try {
    return await jobs.run({ kind: 'train', phase: 'preparing' }, (control) =>
      holdRun(library, taken, control.signal, () => resume(taken, control)).catch((error: unknown) => {
        if (control.signal.aborted) throw error;
        const { code, values } = givenUp(messageOf(explainFault(library.folder, error)));
        throw new Problem(code, values);
      }),
    );
  } finally {
    taken.lock.release();
    context.changed();
  }
}
