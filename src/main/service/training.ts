import { randomBytes } from 'node:crypto';
import type { Message } from '../../shared/messages';
import type { BackendName, Settings } from '../../shared/models';
import { messageOf } from '../../shared/problem';
import { DEFAULT_KIND, kindEntry } from '../engine';
import { trainingData } from '../library/dataset';
import { addModel, cleanUpTraining, trainingFiles } from '../library/models';
import { learnsFromSample } from '../library/sample';
import type { Context } from './context';
import { locateModel, suggestTags } from './tagging';

/** Trains, measures and activates a model, and then tags the library with it. */
export function train(
  context: Context,
  options: { kind?: string; settings: Settings; seed: number; backend?: BackendName },
) {
  const { library, engine, jobs } = context;
  const { kind = DEFAULT_KIND, settings, seed, backend } = options;
  // The kind becomes part of a file's name, so it is checked first.
  kindEntry(kind);

  return jobs.run({ kind: 'train', phase: 'preparing' }, async (control) => {
    const began = performance.now();
    const id = `${kind}-${randomBytes(3).toString('hex')}`;
    const dataset = trainingData(library);
    const aboutData: Message[] = learnsFromSample(library) ? [{ code: 'learnedFromSample' }] : [];
    let summary;
    try {
      const request = { kind, settings, seed, dataset, files: trainingFiles(library, id) };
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
      addModel(library, summary);
    } finally {
      cleanUpTraining(library, id);
    }

    try {
      const { tagged } = await suggestTags(context, locateModel(library, id), control);
      return { ...summary, active: true, tagged };
    } catch (error) {
      summary.notes.push({ code: 'trainedNotTagged', values: { cause: messageOf(error) } });
      return { ...summary, active: true, tagged: 0 };
    }
  });
}
