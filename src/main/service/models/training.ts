import { randomBytes } from 'node:crypto';
import type { Message } from '../../../shared/messages';
import type { BackendName, ModelSummary, Settings } from '../../../shared/models';
import { Problem, messageOf } from '../../../shared/problem';
import { DEFAULT_KIND, kindEntry, type Manifest } from '../../engine';
import type { TrainRequest } from '../../engine/train';
import {
  activeOwnModel,
  addModel,
  cleanUpTraining,
  copyModelFiles,
  removeModel,
  trainingFiles,
  yardstickOf,
} from '../../library/models';
import { learnsFromSample } from '../../library/sample';
import { getSetting, setSetting } from '../../library/settings';
import { assignSplits, bindPartlyDecided } from '../../library/splits';
import type { Context } from '../context';
import type { JobControl } from '../jobs';
import { openParent } from './parent';
import { installStarter } from './starters';
import { suggestTags } from './tagging';

const YARDSTICK_KIND = 'linear';

interface Options {
  kind?: string;
  from?: string;
  settings: Settings;
  seed: number;
  backend?: BackendName;
  unlessWorse?: boolean;
}

export const newModelId = (kind: string) => `${kind}-${randomBytes(3).toString('hex')}`;

/** The model stands without it, so a cancel or a failure here only leaves it with no yardstick. */
async function trainYardstick(
  { engine }: Context,
  request: TrainRequest,
  { signal, report }: JobControl,
): Promise<void> {
  report({ phase: 'yardstick' });
  await engine
    .train(
      { ...request, kind: YARDSTICK_KIND, settings: {}, files: { ...request.files, ...request.yardstickFiles } },
      { signal, onProgress: ({ fraction, secondsLeft }) => report({ phase: 'yardstick', fraction, secondsLeft }) },
    )
    .catch(() => {});
}

/** Makes a model the active one and tags the library with it. The model stands even if the tagging fails. */
async function putToUse(
  context: Context,
  id: string,
  control: JobControl,
): Promise<{ tagged: number; notes: Message[] }> {
  setSetting(context.library, 'activeModel', id);
  try {
    return { tagged: (await suggestTags(context, id, control)).tagged, notes: [] };
  } catch (error) {
    return { tagged: 0, notes: [{ code: 'trainedNotTagged', values: { cause: messageOf(error) } }] };
  } finally {
    context.changed();
  }
}

/** A note, if the active model does better on validation articles. One that cannot be loaded is no rival. */
async function setback({ library, queries }: Context, id: string): Promise<Message | undefined> {
  const rival = getSetting(library, 'activeModel');
  const scores = rival ? await queries.ask.contest(id, rival).catch(() => null) : null;
  if (!scores || scores.own >= scores.rival) return undefined;
  return {
    code: 'keptActiveModel',
    values: { own: (100 * scores.own).toFixed(1), rival: (100 * scores.rival).toFixed(1) },
  };
}

/** Trains and measures a model, and then tags the library with it. */
export function train(context: Context, { from, seed, backend, unlessWorse, ...options }: Options) {
  const { library, engine, jobs, queries } = context;

  return jobs.run({ kind: 'train', phase: 'preparing' }, async (control) => {
    const began = performance.now();
    if (from) await installStarter(context, from);
    const parent = from === undefined ? undefined : openParent(library, from);
    const kind = options.kind ?? parent?.kind ?? DEFAULT_KIND;
    // The kind becomes part of a file's name, so it is checked first.
    kindEntry(kind);
    if (parent && parent.kind !== kind) throw new Problem('kindFixedByParent', { kind: parent.kind });
    const id = newModelId(kind);
    await assignSplits(library);
    bindPartlyDecided(library);
    const dataset = await queries.ask.trainingData(parent?.tags);
    control.signal.throwIfAborted();
    const aboutData: Message[] = learnsFromSample(library) ? [{ code: 'learnedFromSample' }] : [];
    const request: TrainRequest = {
      kind,
      settings: { ...parent?.settings, ...options.settings },
      seed,
      dataset,
      files: trainingFiles(library, id),
      yardstickFiles: trainingFiles(library, yardstickOf(id)),
      parent: parent?.startFor(dataset.labels),
    };

    function add(
      own: string,
      manifest: Manifest,
      facts: Pick<ModelSummary, 'backend' | 'device' | 'peakMegabytes' | 'notes'>,
    ) {
      const { settings, history, metrics } = manifest;
      const summary = {
        ...facts,
        id: own,
        kind: manifest.kind,
        parent: parent?.id,
        createdAt: new Date().toISOString(),
        seconds: Math.round(performance.now() - began) / 1000,
        seed,
        settings,
        trainArticles: dataset.train.length,
        history,
        metrics,
        notes: [...facts.notes, ...aboutData],
      };
      addModel(library, summary, dataset.labels, parent?.shifts);
      return summary;
    }

    const standInId = newModelId(YARDSTICK_KIND);
    let standIn: Promise<unknown> | undefined;
    /** A library with no model of its own gets the linear one while it waits. */
    async function onFirstModel(manifest: Manifest) {
      if (activeOwnModel(library) || request.settings.budget === 'quick') return;
      copyModelFiles(library, yardstickOf(id), standInId);
      add(standInId, manifest, { backend: 'cpu', device: '', peakMegabytes: 0, notes: [{ code: 'standIn' }] });
      await putToUse(context, standInId, { ...control, report() {} });
    }

    let summary;
    try {
      const { manifest, device, notes, peakMegabytes } = await engine.train(request, {
        backend,
        signal: control.signal,
        onProgress: control.report,
        onFirstModel: (first) => {
          standIn ??= onFirstModel(first).catch(() => {});
        },
      });
      summary = add(id, manifest, { backend: device.backend, device: device.device, peakMegabytes, notes });
    } finally {
      await standIn;
      cleanUpTraining(library, id);
    }

    const worse = unlessWorse ? await setback(context, id) : undefined;
    const { tagged, notes } = worse ? { tagged: 0, notes: [worse] } : await putToUse(context, id, control);
    if (!worse && notes.length === 0) removeModel(library, standInId);
    if (kind !== YARDSTICK_KIND && !standIn && !parent && !control.signal.aborted)
      await trainYardstick(context, request, control);
    return { ...summary, notes: [...summary.notes, ...notes], active: !worse, tagged };
  });
}
