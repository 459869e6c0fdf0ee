import type { Library } from '../../library/db/library';
import { previewBriefing, renderBriefing } from './briefings';
import { writeDataFile } from './data-files';
import { noteQueries } from './notes/queries';
import { oldestCandidate } from './selection';

/** These run on a query thread. */
export const reportQueries = (library: Library) => ({
  ...noteQueries(library),
  oldestCandidate: oldestCandidate.bind(null, library),
  previewBriefing: previewBriefing.bind(null, library),
  renderBriefing: renderBriefing.bind(null, library),
  writeDataFile: writeDataFile.bind(null, library),
});
