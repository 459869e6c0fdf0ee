// The entry of a thread that changes nothing in the library.
import { parentPort, workerData } from 'node:worker_threads';
import { yieldToAnalyst } from '../../../shared/priority';
import { connect, threadChannel } from '../../../shared/rpc';
import type { ModelCalls } from '../../engine';
import { trainingData, workload } from '../../library/training/dataset';
import { Library } from '../../library/db/library';
import { countStories } from '../../library/search';
import { tallies } from '../../library/search/tallies';
import { reportQueries } from '../reports/queries';
import { upkeepQueries } from '../upkeep/queries';
import { similarArticles } from '../triage/candidates';
import { compareOnValidation } from '../training/compare-on-validation';
import { labelGraph } from '../quality/label-graph';
import { compareModels, evaluate, quality } from '../quality/quality';
import type { QueryContext } from '../quality/scores';
import { suspects } from '../quality/suspects';
import { tagQuality } from '../quality/tag-quality';
import { overview } from '../triage/overview';
import { reviewQueue } from '../triage/review-queue';

yieldToAnalyst();
const library = Library.join(workerData as string);

const ofLibrary =
  <Args extends unknown[], Result>(query: (own: Library, ...args: Args) => Result) =>
  (...args: Args) =>
    query(library, ...args);

const ofModels =
  <Args extends unknown[], Result>(query: (context: QueryContext, ...args: Args) => Result) =>
  (...args: Args) =>
    query({ library, models }, ...args);

const api = {
  overview: ofLibrary(overview),
  tallies: ofLibrary(tallies),
  countStories(queries: string[]) {
    // Counting follows every change, on a thread that can afford to wait for the disk.
    library.checkpoint();
    return queries.map((query) => countStories(library, query));
  },
  ...upkeepQueries(library),
  ...reportQueries(library),
  trainingData: ofLibrary(trainingData),
  workload: ofLibrary(workload),
  compareOnValidation: ofModels(compareOnValidation),
  reviewQueue: ofLibrary(reviewQueue),
  similarArticles: ofModels(similarArticles),
  labelGraph: ofModels(labelGraph),
  evaluate: ofModels(evaluate),
  quality: ofModels(quality),
  tagQuality: ofModels(tagQuality),
  compareModels: ofModels(compareModels),
  suspects: ofModels(suspects),
};

export type QueryApi = typeof api;

const models: ModelCalls = connect<ModelCalls>(api, threadChannel(parentPort!)).remote;
