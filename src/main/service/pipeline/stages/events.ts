import { mergeEvents, rankHeadline, settleLateFlashes } from '../../../library/insights/event-editing';
import { stretchesAround } from '../../../library/insights/stretches';
import { findEvents } from '../../../ml/cluster/find-events';
import type { Stage } from '../stage';

type Change = { key: number } & ({ joins: number } | { headlineRank: number });

/** Which articles tell of one event. Events only ever grow here, so those that the analyst has seen do not come apart. */
export const events: Stage<Change> = {
  batchSize: 3000,

  compute({ library }, keys) {
    const changes: Change[] = [];
    for (const articles of stretchesAround(library, keys)) {
      const { joins, leads } = findEvents(articles);
      const keyAt = (at: number) => articles[at]!.key;
      for (const [at, other] of joins) changes.push({ key: keyAt(at), joins: keyAt(other) });
      // An event only grows, so its latest choice outranks the earlier ones.
      for (const { at, flashes } of leads) changes.push({ key: keyAt(at), headlineRank: flashes });
    }
    return changes;
  },

  write({ library }, change) {
    if ('headlineRank' in change) return rankHeadline(library, change.key, change.headlineRank);
    mergeEvents(library, change.key, change.joins);
    settleLateFlashes(library, change.key);
  },
};
