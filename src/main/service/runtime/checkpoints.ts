import type { Library } from '../../library/db/library';
import type { Queries } from './queries';

/** In pages of 4 KB. A page that changes again and again is copied once each time, so a long log saves much writing. */
const LOG = { attended: 1000, restarted: 30_000, longest: 60_000 };

/** Copies the log of long writes into the database on another thread, so that this one does not wait for the disk. */
export function checkpointElsewhere(library: Library, queries: Queries): () => Promise<void> {
  let copying: Promise<void> | undefined;
  async function copy(restarts: boolean) {
    const isWhole = await queries.ask.checkpoint();
    // The log starts again only when all of it has been copied, and more has been written meanwhile.
    if (restarts && isWhole) library.checkpoint();
  }
  return async () => {
    const { log, checkpointed } = library.logPages();
    // The analyst's next change would copy whatever is left.
    const isDue = log >= LOG.restarted || (library.isAttended && log - checkpointed >= LOG.attended);
    if (isDue)
      copying ??= copy(log >= LOG.restarted)
        // All is safe in the log, and the next write meets the same fault.
        .catch(() => {})
        .finally(() => (copying = undefined));
    if (log >= LOG.longest) await copying;
  };
}
