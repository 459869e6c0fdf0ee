// The entry of a thread that changes nothing in the library.
import { parentPort, workerData } from 'node:worker_threads';
import { yieldToAnalyst } from '../../../shared/priority';
import { connect, threadChannel } from '../../../shared/rpc';
import type { ModelCalls } from '../../engine';
import { Library } from '../../library/db/library';
import { pipelineQueries } from '../pipeline/queries';
import { searchQueries } from '../search/queries';
import { reportQueries } from '../reports/queries';
import { companyQueries } from '../companies/queries';
import { insightQueries } from '../insights/queries';
import { qualityQueries } from '../quality/queries';
import { teachingQueries } from '../teaching/queries';
import { trainingQueries } from '../training/queries';
import { triageQueries } from '../triage/queries';
import { upkeepQueries } from '../upkeep/queries';
import type { QueryContext } from './query-context';

const { folder, lane } = workerData as { folder: string; lane: string };
if (lane !== 'search' && lane !== 'counts') yieldToAnalyst();
const library = Library.join(folder, lane === 'search' ? 'searches' : 'longReads');
const context: QueryContext = {
  library,
  get models() {
    return models;
  },
};

const api = {
  ...triageQueries(library),
  ...searchQueries(library),
  ...companyQueries(context),
  ...insightQueries(context),
  ...pipelineQueries(context),
  ...upkeepQueries(library),
  ...reportQueries(library),
  ...teachingQueries(context),
  ...trainingQueries(context),
  ...qualityQueries(context),
};

export type QueryApi = typeof api;

const models: ModelCalls = connect<ModelCalls>(api, threadChannel(parentPort!)).remote;
