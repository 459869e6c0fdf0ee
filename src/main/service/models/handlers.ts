import type { modelCalls } from '../../../shared/contract/models';
import type { HandlersOf } from '../../../shared/serve';
import { listModels, newModelId, stopUsingModel } from '../../library/models/models';
import type { Context } from '../runtime/context';
import { setLearning } from '../learning/status';
import { deleteUnusedModels } from './deleting';
import { listEncoders, useEncoder } from './encoders';
import { storedExperiment, tableOf } from '../training/experiment-state';
import { runExperiment } from '../training/experiments';
import { activate, activateAny } from './activation';
import { predict } from './predict';
import { exportModel, installModel } from './sharing';
import { train } from '../training/training';
import { announcing } from '../runtime/announcing';

export function modelHandlers(context: Context): HandlersOf<typeof modelCalls> {
  const { library, engine, jobs, queries } = context;
  const changing = announcing(context);
  return {
    modelKinds: () => engine.describeKinds(),
    models: () => listModels(library),
    train: changing((options) => train(context, options)),
    activateModel: changing(({ model }) => activate(context, model)),
    setLearning: changing(({ on }) => setLearning(library, on)),
    stopUsingModel: changing(() => library.write(() => (stopUsingModel(library), setLearning(library, false)))),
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
    doctor: ({ again }) => engine.diagnose(again),
  };
}
