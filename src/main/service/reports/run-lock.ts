import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Library } from '../../library/db/library';
import { tryLock, type Lock } from '../../library/db/locks';
import { pruneReportHistory } from '../../library/reports/pruning';
import { markReported } from '../../library/reports/runs';

const TRY_EVERY_MS = 50;

async function waitForLock({ folder }: Library, signal: AbortSignal): Promise<Lock> {
  for (;;) {
    signal.throwIfAborted();
    const lock = tryLock(join(folder, 'reports.lock'));
    if (lock) return lock;
    await setTimeout(TRY_EVERY_MS);
  }
}

/** Runs a report while no other process does, and with every earlier run marked, so that no two hold the same story. */
export async function asOnlyRun<T>(library: Library, signal: AbortSignal, run: () => Promise<T>): Promise<T> {
  const lock = await waitForLock(library, signal);
  try {
    await markReported(library);
    const result = await run();
    // The run is written and recorded, so it has not failed. The next one does whatever is left undone here.
    await markReported(library)
      .then(() => pruneReportHistory(library))
      .catch(() => {});
    return result;
  } finally {
    lock.release();
  }
}
