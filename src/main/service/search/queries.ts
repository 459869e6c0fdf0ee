import { allOf } from '../../../shared/query/compose';
import type { Library } from '../../library/db/library';
import { countStories, search } from '../../library/search';
import { tallies } from '../../library/search/tallies';

/** These run on a query thread. */
export const searchQueries = (library: Library) => ({
  search: search.bind(null, library),
  stories({ query, limit, watchedFirst }: { query: string; limit?: number; watchedFirst: boolean }) {
    if (!watchedFirst) return search(library, query, { limit, oneAStory: true });
    const seen = new Set<string>();
    const first = search(library, allOf(query, 'is:watched'), { limit, oneAStory: seen });
    return first.concat(search(library, query, { limit: limit && limit - first.length, oneAStory: seen }));
  },
  tallies: tallies.bind(null, library),
  countStories(queries: string[]) {
    // Counting follows every change, on a thread that can afford to wait for the disk.
    library.checkpoint();
    return queries.map((query) => countStories(library, query));
  },
});
