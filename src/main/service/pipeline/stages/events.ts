import { mergeEvents, rankHeadline, settleLateFlashes } from '../../../library/insights/event-editing';
import { stretchesAround } from '../../../library/insights/stretches';
import { findEvents } from '../../../ml/cluster/find-events';
import type { Stage } from '../stage';

/** Some flashes of one event, and the one among them with the best headline. */
interface Change {
  key: number;
  flashes: number[];
}

/** Which articles tell of one event. Events only ever grow here, so those that the analyst has seen do not come apart. */
export const events: Stage<Change> = {
  batchSize: 4000,

  compute({ library }, keys) {
    const changes: Change[] = [];
    for (const articles of stretchesAround(library, keys))
      for (const { lead, flashes } of findEvents(articles))
        changes.push({ key: articles[lead]!.key, flashes: flashes.map((at) => articles[at]!.key) });
    return changes;
  },

  write({ library }, { key, flashes }) {
    const hasMerged = mergeEvents(library, flashes);
    rankHeadline(library, key, flashes.length);
    if (hasMerged) settleLateFlashes(library, key);
  },
};
