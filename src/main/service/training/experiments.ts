// Trains several kinds, settings and seeds on the same articles. It keeps their figures and not their models.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Dataset } from '../../../shared/examples';
import type { Experiment, Variant } from '../../../shared/experiments';
import type { BackendName } from '../../../shared/models';
import { Problem, messageOf } from '../../../shared/problem';
import { readSnapshot, writeSnapshot } from '../../ml/snapshot';
import { tryLock } from '../../library/db/locks';
import { cacheFolder, cleanUpTraining, trainingCaches, trainingFiles } from '../../library/models/models';
import type { Context } from '../runtime/context';
import type { JobControl } from '../runtime/jobs';
import { encoderFor } from '../models/encoders';
import {
  runsLeft,
  storeExperiment,
  storedExperiment,
  tableOf,
  type ExperimentState,
  type Result,
} from './experiment-state';
import { fingerprintOf, gatherData } from './training-data';

interface Plan {
  variants: Variant[];
  seeds: number[];
  backend?: BackendName;
}

type Run = ReturnType<typeof runsLeft>[number];

async function makeRun(
  context: Context,
  { variant, seed, name }: Run,
  dataset: Dataset,
  control: JobControl,
  backend?: BackendName,
): Promise<Result> {
  const { library, engine } = context;
  const { kind, settings } = variant;
  const encoderFolder = await encoderFor(context, kind, settings, control);
  const began = performance.now();
  const request = {
    kind,
    settings,
    seed,
    dataset,
    encoderFolder,
    files: trainingFiles(library, name),
    caches: trainingCaches(library),
  };
  const { manifest, byArticle } = await engine.train(request, {
    backend,
    signal: control.signal,
    onProgress: control.report,
  });
  const { microF1, macroF1, tailMacroF1 } = manifest.metrics;
  const { precisionAt, ndcgAt, accuracy } = byArticle;
  return {
    microF1,
    macroF1,
    tailMacroF1,
    precisionAt1: precisionAt[1],
    ndcgAt5: ndcgAt[5],
    accuracy,
    seconds: (performance.now() - began) / 1000,
  };
}

/** With no plan, goes on with the last one, on the articles as they were when it began. */
async function prepare(context: Context, dataFile: string, plan?: Plan) {
  const { library, engine } = context;
  const old = storedExperiment(library);
  if (!plan && !old) throw new Problem('noExperiment');
  const resolved = plan && (await engine.resolveSettings(plan.variants));
  const kept = plan ? undefined : readSnapshot<Dataset>(dataFile);
  const dataset = kept ?? (await gatherData(context));
  if (dataset.test.length === 0) throw new Problem('noTestArticles');
  if (!kept) writeSnapshot(dataFile, dataset);

  const data = fingerprintOf(dataset);
  const state: ExperimentState = {
    ...(plan
      ? { ...plan, variants: plan.variants.map((variant, i) => ({ ...variant, resolved: resolved![i]! })) }
      : old!),
    data,
    results: old?.data === data ? old.results : {},
    failures: {},
  };
  const goOn = new Set(old?.data === data ? runsLeft(state).map(({ name }) => name) : []);
  for (const { name } of old ? runsLeft(old) : []) if (!goOn.has(name)) cleanUpTraining(library, name);
  return { state, dataset };
}

export const runExperiment = (context: Context, plan?: Plan): Promise<Experiment> =>
  context.jobs.run({ kind: 'compare', phase: 'preparing' }, async ({ signal, report }) => {
    const { library } = context;
    const old = storedExperiment(library);
    if (!plan && old && runsLeft({ ...old, failures: {} }).length === 0) return tableOf(old);
    const lock = tryLock(join(cacheFolder(library), 'experiment.lock'));
    if (!lock) throw new Problem('busy');
    try {
      const dataFile = join(cacheFolder(library), 'experiment.articles');
      const { state, dataset } = await prepare(context, dataFile, plan);
      const count = state.variants.length * state.seeds.length;
      for (;;) {
        storeExperiment(library, state);
        context.changed();
        const [next, ...rest] = runsLeft(state);
        if (!next) break;
        const run = { place: count - rest.length, count };
        const control: JobControl = {
          signal,
          report: (progress) => report({ ...progress, history: [], notes: [], run }),
        };
        try {
          state.results[next.name] = await makeRun(context, next, dataset, control, state.backend);
        } catch (error) {
          // A cancelled run keeps its checkpoint.
          signal.throwIfAborted();
          state.failures[next.name] = messageOf(error);
        }
        cleanUpTraining(library, next.name);
      }
      rmSync(dataFile);
      return tableOf(state);
    } finally {
      lock.release();
    }
  });
