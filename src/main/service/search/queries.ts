import type { Library } from '../../library/db/library';
import { search, type SearchOptions } from '../../library/search';
import { blocksOf } from '../../library/search/blocks';
import { countMatches, tallies, type Unit } from '../../library/search/counts';
import { explain } from '../../library/search/explain';

/** Long enough for the rest of the sidebar to have been answered. */
const CHECKPOINT_AFTER_MS = 300;

/** These run on a query thread. */
export function searchQueries(library: Library) {
  let due: NodeJS.Timeout | undefined;
  function checkpoint() {
    due = undefined;
    try {
      library.checkpoint();
    } catch {
      // All is safe in the log, and the next write meets the same fault.
    }
  }
  return {
    search: search.bind(null, library),
    stories: (query: string, options: SearchOptions) => search(library, query, { ...options, oneAStory: true }),
    explainQuery: explain.bind(null, library),
    tallies: tallies.bind(null, library),
    refreshBlocks: () => void blocksOf(library),
    counts(queries: string[], unit?: Unit) {
      // Counting follows every change, on a thread that can afford to wait for the disk.
      due ??= setTimeout(checkpoint, CHECKPOINT_AFTER_MS);
      return library.read(() => queries.map((query) => countMatches(library, query, unit)));
    },
  };
}
