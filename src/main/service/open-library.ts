import { join } from 'node:path';
import { JOB_KINDS, libraryCalls, type ServiceEvent } from '../../shared/contract';
import { serve } from '../../shared/serve';
import { Engine } from '../engine';
import { History } from '../library/db/history';
import { Library } from '../library/db/library';
import { restrictToOwner } from '../library/db/permissions';
import { timeZoneOf } from '../library/db/settings';
import { log } from '../log';
import { checkpointElsewhere } from './runtime/checkpoints';
import type { Context } from './runtime/context';
import { handlers } from './handlers';
import { startLearner } from './learning/learner';
import { Pipeline } from './pipeline';
import type { Host } from './runtime/host';
import type { Stop } from './runtime/jobs';
import { LoggedJobs } from './runtime/logged-jobs';
import { Queries } from './runtime/queries';
import { Readers } from './runtime/reader';
import { keepFresh } from './runtime/schedule';
import { Passwords } from './sources/feeds/passwords';

const MOST_MS_TO_UNDO = 10_000;

/** Opens a library, creating it if there is none, with all that works on it. */
export function openLibrary(folder: string, host: Host, announce: (event: ServiceEvent) => void, scheduled = false) {
  let wakeLearner: (() => void) | undefined;
  const library = Library.open(folder);
  try {
    timeZoneOf(library);
  } catch (error) {
    library.close();
    throw error;
  }
  log.info('library opened', { library: folder });
  const engine = new Engine(join(host.programFolder, 'engine.js'), () =>
    announce({ type: 'notice', message: { code: 'engineRestarted' } }),
  );
  const jobs = new LoggedJobs((list) => {
    // For what the jobs have written.
    if (list.length === 0) restrictToOwner(folder);
    announce({ type: 'jobs', jobs: list });
  });
  const queries = new Queries(join(host.programFolder, 'queries.js'), folder, engine.models);
  library.afterSlice = checkpointElsewhere(library, queries);
  const readers = new Readers(host);
  const passwords = new Passwords(library, host.openKeychain());
  const history = new History(library);
  const pipeline = new Pipeline(() => context, scheduled);
  const context: Context = {
    pipeline,
    readers,
    passwords,
    library,
    history,
    engine,
    jobs,
    queries,
    host,
    log,
    announce,
    changed(topic) {
      announce({ type: 'changed', topic });
      if (topic === undefined || topic === 'feeds') wakeLearner?.();
    },
  };

  const stopping = new AbortController();
  if (scheduled) {
    keepFresh(context, stopping.signal);
    wakeLearner = startLearner(context, stopping.signal);
  }
  function cancelAll(why?: Stop) {
    stopping.abort();
    for (const kind of JOB_KINDS) jobs.cancel(kind, why);
  }
  return {
    api: serve(libraryCalls, handlers(context)),
    attend: () => library.attend(),
    cancelAll,
    /** Gives the jobs a while to undo what they have half done. */
    async close() {
      cancelAll('interrupted');
      const paused = pipeline.close();
      engine.close();
      await jobs.ended(MOST_MS_TO_UNDO);
      readers.close();
      await passwords.close();
      library.afterSlice = undefined;
      await queries.close();
      await paused;
      restrictToOwner(folder);
      library.close();
    },
  };
}
