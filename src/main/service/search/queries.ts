import { allOf } from '../../../shared/query/compose';
import type { Library } from '../../library/db/library';
import { search, type SearchOptions } from '../../library/search';
import { countMatches, tallies } from '../../library/search/counts';
import { explain } from '../../library/search/explain';

type StoryRequest = Pick<SearchOptions, 'limit' | 'sort'> & { query: string; watchedFirst: boolean };

/** These run on a query thread. */
export const searchQueries = (library: Library) => ({
  search: search.bind(null, library),
  stories({ query, limit, sort, watchedFirst }: StoryRequest) {
    if (!watchedFirst) return search(library, query, { limit, sort, oneAStory: true });
    const seen = new Set<string>();
    const first = search(library, allOf(query, 'is:watched'), { limit, sort, oneAStory: seen });
    return first.concat(search(library, query, { limit: limit && limit - first.length, sort, oneAStory: seen }));
  },
  explainQuery: explain.bind(null, library),
  tallies: tallies.bind(null, library),
  countStories(queries: string[]) {
    // Counting follows every change, on a thread that can afford to wait for the disk.
    library.checkpoint();
    return queries.map((query) => countMatches(library, query, 'stories'));
  },
});
