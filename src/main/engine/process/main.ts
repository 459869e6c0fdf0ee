// The entry of an engine process.
import { setImmediate } from 'node:timers/promises';
import { Problem } from '../../../shared/problem';
import { connect, processChannel } from '../../../shared/rpc';
import { readModel } from '../model-file';
import { describeKinds, resolveSettings } from '../models/registry';
import { startBackend } from '../runtime/start';
import { loadTagger, type Tagger } from '../tagger';
import { train } from '../train';
import type { EngineApi, EngineEvents } from './api';

let tagger: Tagger | undefined;

function loaded(): Tagger {
  if (!tagger) throw new Problem('noModel');
  return tagger;
}

const api: EngineApi = {
  start: startBackend,
  describeKinds,
  resolveSettings,
  train: (request) =>
    train(request, async (progress) => {
      void parent.progress(progress);
      await setImmediate();
    }),
  async load(file) {
    const next = await loadTagger(readModel(file), file);
    tagger?.dispose();
    tagger = next;
    return next.labels;
  },
  tag: (texts) => loaded().tag(texts),
  evaluate: (data, tailBelow) => loaded().evaluate(data, tailBelow),
};

const parent = connect<EngineEvents>(api, processChannel(process)).remote;

// Not process.exit: a native library's shutdown can hang, and nothing here needs saving.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
