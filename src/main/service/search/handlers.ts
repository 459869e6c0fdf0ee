import type { searchCalls } from '../../../shared/contract/search';
import type { HandlersOf } from '../../../shared/serve';
import { deleteView, listViews, saveView } from '../../library/search/saved-views';
import { announcing } from '../runtime/announcing';
import type { Context } from '../runtime/context';

export function searchHandlers(context: Context): HandlersOf<typeof searchCalls> {
  const { library, history, queries } = context;
  const changing = announcing(context);
  return {
    search: ({ query, limit, sort }) => queries.ask.search(query, { limit, sort }),
    stories: ({ query, limit, sort }) => queries.ask.stories(query, { limit, sort }),
    counts: (input) => queries.ask.counts(input.queries, input.unit),
    tallies: ({ query, unit }) => queries.ask.tallies(query, unit),
    explainQuery: ({ query }) => queries.ask.explainQuery(query),

    savedViews: () => listViews(library),
    saveView: changing((view) => history.record({ kind: 'view' }, () => saveView(library, view))),
    deleteView: changing(({ id }) => history.record({ kind: 'view' }, () => deleteView(library, id))),
  };
}
