import { setTimeout } from 'node:timers/promises';
import { messageOf } from '../../shared/problem';
import { storedFeeds } from '../library/feeds';
import type { Context } from './context';
import { refreshFeeds } from './feeds/refreshing';
import { scanFolders } from './watching';

const TICK_MS = 10_000;
/** After a cancel or a crash, the same files would only start again. */
const REST_MS = 15 * 60_000;

async function refreshDue(context: Context): Promise<void> {
  const due = storedFeeds(context.library).filter(({ dueAt }) => dueAt <= Date.now());
  if (due.length === 0) return;
  await refreshFeeds(
    context,
    due.map(({ id }) => id),
  ).finally(() => context.changed());
}

async function repeat(work: () => Promise<unknown>, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    const wait = await work().then(
      () => TICK_MS,
      (error: unknown) => (messageOf(error).code === 'busy' ? TICK_MS : REST_MS),
    );
    await setTimeout(wait, undefined, { signal }).catch(() => {});
  }
}

/** Refreshes feeds as they fall due, and looks into the watched folders, until the signal. */
export function keepFresh(context: Context, signal: AbortSignal): void {
  void repeat(() => refreshDue(context), signal);
  void repeat(() => scanFolders(context), signal);
}
