import type { Library } from '../../library/db/library';
import { previewBriefing, renderBriefing } from './briefings';
import { writeDataFile } from './data-files';

/** These run on a query thread. */
export const reportQueries = (library: Library) => ({
  previewBriefing: previewBriefing.bind(null, library),
  renderBriefing: renderBriefing.bind(null, library),
  writeDataFile: writeDataFile.bind(null, library),
});
