import type { libraryCalls } from '../../shared/contract';
import type { HandlersOf } from '../../shared/serve';
import { setSetting } from '../library/db/settings';
import type { Context } from './runtime/context';
import { reportHandlers } from './reports/handlers';
import { checkedZone } from './runtime/time-zone';
import { upkeepHandlers } from './upkeep/upkeep';
import { announcing } from './runtime/announcing';
import { companyHandlers } from './companies/handlers';
import { insightHandlers } from './insights/handlers';
import { qualityHandlers } from './quality/handlers';
import { teachingHandlers } from './teaching/handlers';
import { modelHandlers } from './models/handlers';
import { searchHandlers } from './search/handlers';
import { sourceHandlers } from './sources/handlers';
import { triageHandlers } from './triage/handlers';

export function handlers(context: Context): HandlersOf<typeof libraryCalls> {
  const { library, jobs, pipeline, queries } = context;
  const changing = announcing(context);
  return {
    ...sourceHandlers(context),
    ...searchHandlers(context),
    ...triageHandlers(context),
    ...teachingHandlers(context),
    ...companyHandlers(context),
    ...insightHandlers(context),
    ...qualityHandlers(context),
    ...modelHandlers(context),
    ...upkeepHandlers(context),
    ...reportHandlers(context),

    overview: () => queries.ask.overview(),
    setTimeZone: changing(({ zone }) => setSetting(library, 'timeZone', checkedZone(zone))),
    jobs: () => jobs.list(),
    backlog: () => pipeline.backlog(),
    pauseBacklog: ({ paused }) => pipeline.setPaused(paused),
    cancel: ({ kind }) => jobs.cancel(kind),
  };
}
