import type { Matches } from '../../../../shared/contract';
import { headlineOf } from '../../../../shared/headline';
import { allOf } from '../../../../shared/query/compose';
import { search } from '../../../library/search';
import { listViews } from '../../../library/search/saved-views';
import { getTexts } from '../../../library/triage/articles';
import type { Stage } from '../stage';

const HEADLINE_CHARACTERS = 120;

/** Tells of new stories in the saved views that ask for it. It is never swept. */
export const alerts: Stage<{ key: number; event: Matches }> = {
  batchSize: 5000,
  // One notification for a whole refresh, and only when the full pages are in.
  isDeferred: ({ jobs }) => jobs.list().some(({ phase }) => phase === 'fetching'),

  compute: ({ library }, keys) =>
    listViews(library)
      .filter(({ notify }) => notify)
      .flatMap(({ name, query }) => {
        const stories = search(library, allOf(query, 'is:unread'), { keys, oneAStory: true });
        return getTexts(library, stories.slice(0, 1)).map(({ key, title, body }) => {
          const headline = headlineOf({ title, body }).slice(0, HEADLINE_CHARACTERS);
          return { key, event: { type: 'matches' as const, view: name, query, stories: stories.length, headline } };
        });
      }),

  write: ({ announce }, { event }) => announce(event),
};
