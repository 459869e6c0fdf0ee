import { randomBytes } from 'node:crypto';
import type { Message } from '../../../shared/messages';
import type { BackendName, Settings } from '../../../shared/models';
import { messageOf } from '../../../shared/problem';
import { DEFAULT_KIND, kindEntry } from '../../engine';
import type { TrainRequest } from '../../engine/train';
import { addModel, cleanUpTraining, trainingFiles, yardstickOf } from '../../library/models';
import { learnsFromSample } from '../../library/sample';
import { assignSplits, bindPartlyDecided } from '../../library/splits';
import type { Context } from '../context';
import type { JobControl } from '../jobs';
import { suggestTags } from './tagging';

const YARDSTICK_KIND = 'linear';

interface Options {
  kind?: string;
  settings: Settings;
  seed: number;
  backend?: BackendName;
}

/** The model stands without it, so a cancel or a failure here only leaves it with no yardstick. */
async function trainYardstick(
  { library, engine }: Context,
  id: string,
  request: TrainRequest,
  { signal, report }: JobControl,
): Promise<void> {
  report({ phase: 'yardstick' });
  await engine
    .train(
      { ...request, kind: YARDSTICK_KIND, settings: {}, files: trainingFiles(library, yardstickOf(id)) },
      { signal, onProgress: ({ fraction, secondsLeft }) => report({ phase: 'yardstick', fraction, secondsLeft }) },
    )
    .catch(() => {});
}

/** Trains, measures and activates a model, and then tags the library with it. */
export function train(context: Context, { kind = DEFAULT_KIND, settings, seed, backend }: Options) {
  const { library, engine, jobs, queries } = context;
  // The kind becomes part of a file's name, so it is checked first.
  kindEntry(kind);

  return jobs.run({ kind: 'train', phase: 'preparing' }, async (control) => {
    const began = performance.now();
    const id = `${kind}-${randomBytes(3).toString('hex')}`;
    await assignSplits(library);
    bindPartlyDecided(library);
    const dataset = await queries.ask.trainingData();
    control.signal.throwIfAborted();
    const aboutData: Message[] = learnsFromSample(library) ? [{ code: 'learnedFromSample' }] : [];
    const request = { kind, settings, seed, dataset, files: trainingFiles(library, id) };
    let summary;
    try {
      const { manifest, device, notes, peakMegabytes } = await engine.train(request, {
        backend,
        signal: control.signal,
        onProgress: control.report,
      });
      summary = {
        id,
        kind,
        createdAt: new Date().toISOString(),
        backend: device.backend,
        device: device.device,
        seconds: Math.round(performance.now() - began) / 1000,
        peakMegabytes,
        seed,
        settings: manifest.settings,
        trainArticles: dataset.train.length,
        history: manifest.history,
        metrics: manifest.metrics,
        notes: [...notes, ...aboutData],
      };
      addModel(library, summary, dataset.labels);
    } finally {
      cleanUpTraining(library, id);
    }

    const tagged = await suggestTags(context, id, control).then(
      (result) => result.tagged,
      (error: unknown) => {
        summary.notes.push({ code: 'trainedNotTagged', values: { cause: messageOf(error) } });
        return 0;
      },
    );
    context.changed();
    if (kind !== YARDSTICK_KIND && !control.signal.aborted) await trainYardstick(context, id, request, control);
    return { ...summary, active: true, tagged };
  });
}
