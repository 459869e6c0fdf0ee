// Trains several kinds, settings and seeds on the same articles. It keeps their figures and not their models.
import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Experiment, Variant } from '../../../shared/experiments';
import type { BackendName } from '../../../shared/models';
import { Problem, messageOf } from '../../../shared/problem';
import { whenFree } from '../../../shared/when-free';
import { tryLock } from '../../library/db/locks';
import { articlesFile, cacheFolder, cleanUpTraining, trainingCaches, trainingFiles } from '../../library/models/models';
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
import { gatherData } from './training-data';

interface Plan {
  variants: Variant[];
  seeds: number[];
  backend?: BackendName;
}

type Run = ReturnType<typeof runsLeft>[number];

const articlesOf = ({ library }: Context, fingerprint: string) => articlesFile(library, `experiment-${fingerprint}`);

async function makeRun(
  context: Context,
  { variant, seed, name }: Run,
  { data, backend }: ExperimentState,
  control: JobControl,
): Promise<Result> {
  const { library, engine } = context;
  const { kind, settings } = variant;
  const encoderFolder = await encoderFor(context, kind, settings, control);
  const began = performance.now();
  const request = {
    kind,
    settings,
    seed,
    articlesFile: articlesOf(context, data),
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

/** Returns the articles' fingerprint. */
async function gatherArticles(context: Context): Promise<string> {
  const file = articlesFile(context.library, 'experiment');
  try {
    const { counts, fingerprint } = await gatherData(context, file);
    if (counts.test === 0) throw new Problem('noTestArticles');
    whenFree(() => renameSync(file, articlesOf(context, fingerprint)));
    return fingerprint;
  } finally {
    rmSync(file, { force: true });
  }
}

/** With no plan, goes on with the last one, on the articles as they were when it began. */
async function prepare(context: Context, plan?: Plan) {
  const { library, engine } = context;
  const old = storedExperiment(library);
  if (!plan && !old) throw new Problem('noExperiment');
  const resolved = plan && (await engine.resolveSettings(plan.variants));
  const data = !plan && existsSync(articlesOf(context, old!.data)) ? old!.data : await gatherArticles(context);
  if (old && old.data !== data) rmSync(articlesOf(context, old.data), { force: true });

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
  return state;
}

export const runExperiment = (context: Context, plan?: Plan): Promise<Experiment> =>
  context.jobs.run({ kind: 'compare', phase: 'preparing' }, async ({ signal, report }) => {
    const { library } = context;
    const old = storedExperiment(library);
    if (!plan && old && runsLeft({ ...old, failures: {} }).length === 0) return tableOf(old);
    const lock = tryLock(join(cacheFolder(library), 'experiment.lock'));
    if (!lock) throw new Problem('busy');
    try {
      const state = await prepare(context, plan);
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
          state.results[next.name] = await makeRun(context, next, state, control);
        } catch (error) {
          // A cancelled run keeps its checkpoint.
          signal.throwIfAborted();
          state.failures[next.name] = messageOf(error);
        }
        cleanUpTraining(library, next.name);
      }
      rmSync(articlesOf(context, state.data));
      return tableOf(state);
    } finally {
      lock.release();
    }
  });
