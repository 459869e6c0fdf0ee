import type { Library } from '../../library/db/library';
import { briefingOf, renderBriefing } from './briefings';

/** These run on a query thread. */
export const reportQueries = (library: Library) => ({
  briefing: briefingOf.bind(null, library),
  renderBriefing: renderBriefing.bind(null, library),
});
