// The entry of a thread that changes nothing in the library.
import { parentPort, workerData } from 'node:worker_threads';
import { yieldToAnalyst } from '../../../shared/priority';
import { connect, threadChannel } from '../../../shared/rpc';
import type { ModelCalls } from '../../engine';
import { trainingData, workload } from '../../library/training/dataset';
import { Library } from '../../library/db/library';
import { pipelineQueries } from '../pipeline/queries';
import { searchQueries } from '../search/queries';
import { reportQueries } from '../reports/queries';
import { upkeepQueries } from '../upkeep/queries';
import { compareOnValidation } from '../training/compare-on-validation';
import { labelGraph } from '../quality/label-graph';
import { compareModels, evaluate, quality } from '../quality/quality';
import type { QueryContext } from './query-context';
import { suspects } from '../quality/suspects';
import { tagQuality } from '../quality/tag-quality';
import type { similarArticles } from '../triage/candidates';
import type { reviewQueue } from '../triage/review-queue';
import { overview } from '../triage/overview';

const { folder, isUrgent } = workerData as { folder: string; isUrgent: boolean };
if (!isUrgent) yieldToAnalyst();
const library = Library.join(folder, isUrgent ? 'searches' : 'longReads');
const context: QueryContext = {
  library,
  get models() {
    return models;
  },
};

const ofLibrary =
  <Args extends unknown[], Result>(query: (own: Library, ...args: Args) => Result) =>
  (...args: Args) =>
    query(library, ...args);

const ofModels =
  <Args extends unknown[], Result>(query: (own: QueryContext, ...args: Args) => Result) =>
  (...args: Args) =>
    query(context, ...args);

type ArgumentsOf<Query> = Query extends (first: never, ...args: infer Args) => unknown ? Args : never;

const api = {
  overview: ofLibrary(overview),
  ...searchQueries(library),
  ...pipelineQueries(context),
  ...upkeepQueries(library),
  ...reportQueries(library),
  trainingData: ofLibrary(trainingData),
  workload: ofLibrary(workload),
  compareOnValidation: ofModels(compareOnValidation),
  // These two load the Chinese dictionary, which most threads never need.
  reviewQueue: async (...args: ArgumentsOf<typeof reviewQueue>) =>
    (await import('../triage/review-queue')).reviewQueue(library, ...args),
  similarArticles: async (...args: ArgumentsOf<typeof similarArticles>) =>
    (await import('../triage/candidates')).similarArticles(context, ...args),
  labelGraph: ofModels(labelGraph),
  evaluate: ofModels(evaluate),
  quality: ofModels(quality),
  tagQuality: ofModels(tagQuality),
  compareModels: ofModels(compareModels),
  suspects: ofModels(suspects),
};

export type QueryApi = typeof api;

const models: ModelCalls = connect<ModelCalls>(api, threadChannel(parentPort!)).remote;
