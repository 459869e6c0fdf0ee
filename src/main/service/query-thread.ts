// The entry of a thread that changes nothing in the library.
import { parentPort, workerData } from 'node:worker_threads';
import { yieldToAnalyst } from '../../shared/priority';
import { connect, threadChannel } from '../../shared/rpc';
import type { Backup } from '../../shared/upkeep';
import type { ModelCalls } from '../engine';
import { writeBackup } from '../library/backup-files';
import { requireSound } from '../library/damage';
import { trainingData, workload } from '../library/dataset';
import { Library } from '../library/library';
import { expiredArticles } from '../library/retention';
import { countStories } from '../library/search';
import { tallies } from '../library/search/tallies';
import { briefingOf, renderBriefing } from './briefings';
import { similarArticles } from './models/candidates';
import { contest } from './models/contest';
import { labelGraph } from './models/label-graph';
import { compareModels, evaluate, quality } from './models/quality';
import type { Reading } from './models/scores';
import { suspects } from './models/suspects';
import { tagQuality } from './models/tag-quality';
import { overview } from './overview';
import { reviewQueue } from './review-queue';

yieldToAnalyst();
const library = Library.join(workerData as string);

const ofLibrary =
  <Args extends unknown[], Result>(query: (own: Library, ...args: Args) => Result) =>
  (...args: Args) =>
    query(library, ...args);

const ofModels =
  <Args extends unknown[], Result>(query: (reading: Reading, ...args: Args) => Result) =>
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
  checkLibrary: () => requireSound(library.db, library.folder),
  backUp(reason: Backup['reason']) {
    // A damaged library must not push its sound backups out.
    requireSound(library.db, library.folder);
    return writeBackup(library.db, library.folder, reason);
  },
  expiredArticles: ofLibrary(expiredArticles),
  trainingData: ofLibrary(trainingData),
  workload: ofLibrary(workload),
  contest: ofModels(contest),
  reviewQueue: ofLibrary(reviewQueue),
  similarArticles: ofModels(similarArticles),
  briefing: ofLibrary(briefingOf),
  renderBriefing: ofLibrary(renderBriefing),
  labelGraph: ofModels(labelGraph),
  evaluate: ofModels(evaluate),
  quality: ofModels(quality),
  tagQuality: ofModels(tagQuality),
  compareModels: ofModels(compareModels),
  suspects: ofModels(suspects),
};

export type QueryApi = typeof api;

const models: ModelCalls = connect<ModelCalls>(api, threadChannel(parentPort!)).remote;
