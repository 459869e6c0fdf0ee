import type { insightCalls } from '../../../shared/contract/insights';
import type { HandlersOf } from '../../../shared/serve';
import { joinEvents, setLowered, splitEvent } from '../../library/insights/event-editing';
import { eventOf, flashesOf, getEventRows } from '../../library/insights/events';
import { announcing } from '../runtime/announcing';
import type { Context } from '../runtime/context';

export function insightHandlers(context: Context): HandlersOf<typeof insightCalls> {
  const { library, history, pipeline, queries } = context;
  const changing = announcing(context);
  const withEvents = <T>(read: () => Promise<T>) => pipeline.catchUp('events').then(read);
  return {
    events: ({ query, sort, limit }) => withEvents(() => queries.ask.events(query, sort, limit)),
    byPriority: ({ query, unit, limit }) => withEvents(() => queries.ask.byPriority(query, unit, limit)),
    eventRows: ({ keys }) => getEventRows(library, keys),
    eventFlashes: ({ key }) => flashesOf(library, eventOf(library, key) ?? 0).map((flash) => flash.key),
    priorityReasons: ({ keys }) => queries.ask.priorityReasons(keys),
    timeline: ({ query, days, eventsADay }) => withEvents(() => queries.ask.timeline(query, days, eventsADay)),
    today: ({ since }) => queries.ask.today(since),
    trends: ({ query, hours, limit }) => withEvents(() => queries.ask.trends(query, hours, limit)),

    splitEvent: changing(({ keys }) => history.record({ kind: 'split' }, () => splitEvent(library, keys))),
    joinEvents: changing(({ keys }) => history.record({ kind: 'join' }, () => joinEvents(library, keys))),
    lessLikeThis: changing(({ key, on }) => history.record({ kind: 'less' }, () => setLowered(library, key, on))),
  };
}
