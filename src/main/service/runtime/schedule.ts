import { setTimeout } from 'node:timers/promises';
import { messageOf } from '../../../shared/problem';
import { explainFault } from '../../library/db/damage';
import { storedFeeds } from '../../library/sources/feeds';
import type { Context } from './context';
import { followOtherProcesses } from './other-processes';
import { refreshFeeds } from '../sources/feeds/refreshing';
import { resumeTraining } from '../training/training';
import { keepUp } from '../upkeep/upkeep';
import { scanFolders } from '../sources/watching';

const TICK_MS = 10_000;
const FOLLOW_MS = 1000;
const FIRST_UPKEEP_MS = 30_000;
const UPKEEP_MS = 10 * 60_000;
/** Soon, or imports that come as regularly as the upkeep would put it off for ever. */
const PUT_OFF_MS = 45_000;
/** After a cancel or a crash, the same files would only start again. */
const REST_MS = 15 * 60_000;

async function refreshDue(context: Context): Promise<void> {
  const due = storedFeeds(context.library).filter(({ dueAt }) => dueAt <= Date.now());
  if (due.length === 0) return;
  await refreshFeeds(
    context,
    due.map(({ id }) => id),
  ).finally(() => context.changed('feeds'));
}

async function repeat(
  { library, log }: Context,
  work: () => unknown,
  signal: AbortSignal,
  everyMs = TICK_MS,
): Promise<void> {
  while (!signal.aborted) {
    const wait = await Promise.resolve()
      .then(work)
      .then(
        () => everyMs,
        (error: unknown) => {
          log.failure('scheduled work failed', error);
          return ['busy', 'libraryBusy'].includes(messageOf(explainFault(library.folder, error)).code)
            ? TICK_MS
            : REST_MS;
        },
      );
    await setTimeout(wait, undefined, { signal }).catch(() => {});
  }
}

/** Keeps the blocks up with an import or a sweep, so that the next count or search has few to read. */
function followLongWrites({ library, queries }: Context) {
  let seen = library.slices;
  return async () => {
    if (seen === library.slices) return;
    seen = library.slices;
    await queries.ask.refreshBlocks();
  };
}

/** Work that nobody asked for just now has no call to fail, so the window is told. */
const telling = (context: Context, work: (context: Context) => Promise<unknown>, signal: AbortSignal) =>
  work(context).catch((error: unknown) => {
    const message = messageOf(explainFault(context.library.folder, error));
    if (!signal.aborted && message.code !== 'cancelled') context.announce({ type: 'notice', message });
  });

/** Goes on with broken-off tagging and training, and then refreshes feeds, looks into watched folders and makes backups, until the signal. */
export function keepFresh(context: Context, signal: AbortSignal): void {
  // While the window loads, this readies the thread, the dictionaries and what priority has learned for its first page.
  // If it fails, so does the window's own call, which says why.
  context.queries.ask.today(null).catch(() => {});
  void telling(context, resumeTraining, signal);
  void repeat(context, followOtherProcesses(context), signal, FOLLOW_MS);
  void repeat(context, followLongWrites(context), signal, FOLLOW_MS);
  // A process that was killed may have left work.
  void repeat(context, () => context.pipeline.wake(), signal);
  void repeat(context, () => refreshDue(context), signal);
  void repeat(context, () => scanFolders(context), signal);
  void (async () => {
    // The first screen comes first.
    for (let wait = FIRST_UPKEEP_MS; await setTimeout(wait, true, { signal }).catch(() => false);)
      wait = (await telling(context, keepUp, signal)) === false ? PUT_OFF_MS : UPKEEP_MS;
  })();
}
