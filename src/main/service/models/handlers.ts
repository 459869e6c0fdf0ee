import type { modelCalls } from '../../../shared/contract/models';
import type { HandlersOf } from '../../../shared/serve';
import { noteErrorsSeen } from '../../library/quality/feedback';
import { listModels, setShift, stopUsingModel } from '../../library/models/models';
import { assignSplits } from '../../library/training/splits';
import { requireTag } from '../../library/triage/tags';
import type { Context } from '../runtime/context';
import { exportQuality } from '../reports/exporting';
import { deleteUnusedModels } from './deleting';
import { listEncoders, useEncoder } from './encoders';
import { storedExperiment, tableOf } from '../training/experiment-state';
import { runExperiment } from '../training/experiments';
import { influences } from '../quality/explaining';
import { locateModel } from './tag-mapping';
import { activate, activateAny } from './activation';
import { predict } from './predict';
import { exportModel, installModel } from './sharing';
import { newModelId, train } from '../training/training';
import { announcing } from '../runtime/announcing';

export function modelHandlers(context: Context): HandlersOf<typeof modelCalls> {
  const { library, history, engine, jobs, queries } = context;
  const changing = announcing(context);
  /** Articles that were reviewed since the last training join the test split first. */
  async function measuring() {
    await assignSplits(library);
    return queries.ask;
  }

  return {
    modelKinds: () => engine.describeKinds(),
    models: () => listModels(library),
    train: changing((options) => train(context, options)),
    activateModel: changing(({ model }) => activate(context, model)),
    stopUsingModel: changing(() => stopUsingModel(library)),
    deleteModels: changing(({ models }) => deleteUnusedModels(library, models)),
    exportModel: ({ file, model }) => (exportModel(library, file, model), { file }),
    importModel: changing(({ file }) => installModel(context, file, 'imported', newModelId)),
    async estimate() {
      const workload = await queries.ask.workload();
      return workload.labels.length > 0 && workload.sample.length > 0 ? engine.models.estimate(workload) : null;
    },
    encoders: () => listEncoders(context),
    useEncoder: changing(({ name }) =>
      jobs.run({ kind: 'download', phase: 'preparing' }, (control) => useEncoder(context, name, control)),
    ),
    async estimateEncoders() {
      const [workload, encoders] = [await queries.ask.workload(), listEncoders(context)];
      if (workload.sample.length === 0) return null;
      const times = await engine.models.estimateEncoders(workload, encoders);
      return Object.fromEntries(encoders.map(({ name }, i) => [name, times[i]!]));
    },
    experiment() {
      const state = storedExperiment(library);
      return state ? tableOf(state) : null;
    },
    runExperiment: (plan) => runExperiment(context, plan),
    resumeExperiment: () => runExperiment(context),
    tag: changing(({ model }) => activateAny(context, model)),
    predict: ({ file, model }) => predict(context, file, model),
    doctor: () => engine.diagnose(),

    evaluate: async ({ model, tailBelow }) => (await measuring()).evaluate(model, tailBelow),
    quality: async ({ model, tailBelow }) => (await measuring()).quality(model, tailBelow),
    compareModels: async ({ model, other, tailBelow }) => (await measuring()).compareModels(model, other, tailBelow),
    async tagQuality({ model, tag }) {
      const result = await queries.ask.tagQuality(model, tag);
      noteErrorsSeen(
        library,
        [...result.misses, ...result.alarms].map(({ key }) => key),
      );
      return result;
    },
    setThreshold: changing(({ model, tag, shift }) => {
      const { id } = locateModel(library, model);
      history.record({ kind: 'threshold' }, () => setShift(library, id, requireTag(library, tag), shift));
    }),
    exportQuality: (request) => measuring().then(() => exportQuality(context, request)),

    cooccurrence: (request) => queries.ask.labelGraph(request),
    influences: ({ article, tag }) => influences(context, article, tag),
  };
}
