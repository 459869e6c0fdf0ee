// The entry of an engine process.
import { setImmediate } from 'node:timers/promises';
import type { Progress } from '../../../shared/models';
import { connect, processChannel } from '../../../shared/rpc';
import { versionOf } from '../../ml/file-version';
import { readModel, type Model } from '../model-file';
import { describeKinds, resolveSettings } from '../kinds/registry';
import { identify } from '../backends/identify';
import { startBackend } from '../backends/start';
import { loadTagger, type Tagger } from '../tagger';
import { train } from '../train';
import type { EngineApi, EngineEvents } from './api';

let loaded: { version: string; tagger: Tagger } | undefined;

/** `model` spares reading a file that has just been written. */
async function taggerFor(file: string, model?: Model): Promise<Tagger> {
  const version = versionOf(file);
  if (loaded?.version !== version) {
    const tagger = await loadTagger(model ?? readModel(file), file);
    loaded?.tagger.dispose();
    loaded = { version, tagger };
  }
  return loaded.tagger;
}

/** A network's first steps are slow, so its estimate counts only after a while. */
const LONG_TRAINING = { afterMs: 10_000, secondsLeft: 60 };

function reporter() {
  let networkBegan: number | undefined;
  let hasAsked = false;
  return async (progress: Progress) => {
    void parent.progress(progress);
    await setImmediate();
    if (hasAsked || progress.secondsLeft === undefined) return;
    networkBegan ??= performance.now();
    hasAsked =
      performance.now() - networkBegan > LONG_TRAINING.afterMs && progress.secondsLeft > LONG_TRAINING.secondsLeft;
    if (hasAsked) await parent.longTraining();
  };
}

const api: EngineApi = {
  start: startBackend,
  identify,
  timeSteps: async () => (await import('../backends/time-steps')).timeSteps(),
  describeKinds,
  resolveSettings,
  train: (request) => train(request, reporter(), (manifest) => parent.quickModel(manifest)),
  estimate: async (workload) => (await import('../estimate')).estimate(workload),
  estimateEncoders: async (...args) => (await import('../encoder/estimate')).estimateEncoders(...args),
  similarities: async (request) => (await import('../encoder/similarity')).similarities(request),
  async relearn(request) {
    const model = await (await import('../relearn')).relearn(request);
    await taggerFor(request.files.model, model);
    return model.manifest;
  },
  validateRelearned: async () => (await import('../relearn')).validateRelearned(),
  likeliest: async (request) => (await import('../ranker/general/likeliest')).likeliest(request),
  labels: async (file) => (await taggerFor(file)).labels,
  score: async (file, texts) => (await taggerFor(file)).score(texts),
  evidence: async (file, text, label) => (await taggerFor(file)).evidence(text, label),
  withoutEdges: async (file, text, label) => (await taggerFor(file)).withoutEdges(text, label),
};

const parent = connect<EngineEvents>(api, processChannel(process)).remote;

// Not process.exit: a native library's shutdown can hang, and nothing here needs saving.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
