import type { Library } from '../../library/db/library';
import { countStories, search, type SearchOptions } from '../../library/search';
import { tallies } from '../../library/search/counts';
import { explain } from '../../library/search/explain';

/** These run on a query thread. */
export const searchQueries = (library: Library) => ({
  search: search.bind(null, library),
  stories: (query: string, options: SearchOptions) => search(library, query, { ...options, oneAStory: true }),
  explainQuery: explain.bind(null, library),
  tallies: tallies.bind(null, library),
  countStories(queries: string[]) {
    // Counting follows every change, on a thread that can afford to wait for the disk.
    library.checkpoint();
    return queries.map((query) => countStories(library, query));
  },
});
