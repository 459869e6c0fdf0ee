import type { EventOrder } from '../../../shared/events';
import { listEvents } from '../../library/insights/event-lists';
import { byPriority, priorityReasons } from '../../library/insights/priority';
import { timeline } from '../../library/insights/timeline';
import { today } from '../../library/insights/today';
import { trends } from '../../library/insights/trends';
import { topEvents } from '../../library/insights/top-events';
import { search } from '../../library/search';
import type { QueryContext } from '../runtime/query-context';

/** These run on a query thread. */
export const insightQueries = ({ library }: QueryContext) => ({
  events: (query: string, sort: EventOrder, limit?: number) =>
    sort === 'priority' ? topEvents(library, query, { limit }) : listEvents(library, query, { limit, sort }),
  byPriority(query: string, unit: 'article' | 'story' | 'event', limit?: number) {
    const keys =
      unit === 'event' ? listEvents(library, query) : search(library, query, { oneAStory: unit === 'story' });
    return byPriority(library, keys).slice(0, limit);
  },
  priorityReasons: priorityReasons.bind(null, library),
  timeline: timeline.bind(null, library),
  today: today.bind(null, library),
  trends: trends.bind(null, library),
});
