// Follows the analyst's decisions in the app. The command line never learns unasked.
import { messageOf } from '../../../shared/problem';
import { recordHistory } from '../quality/history';
import type { Context } from '../runtime/context';
import { trainIfOutgrown } from './outgrown';
import { relearn } from './relearn';

/** How long after a change each step starts. The slower ones wait until the analyst pauses. */
const WAIT_MS = { relearn: 250, validate: 6000, train: 60_000 };

/** Gives a function to call after anything that may be worth learning from. */
export function startLearner(context: Context, signal: AbortSignal): () => void {
  const timers = new Map<keyof typeof WAIT_MS, NodeJS.Timeout>();
  let [isWorking, isWanted] = [false, false];
  let lastFailure: string | undefined;

  function fail(error: unknown): void {
    const cause = messageOf(error);
    if (signal.aborted || ['cancelled', 'busy', lastFailure].includes(cause.code)) return;
    lastFailure = cause.code;
    context.log.failure('learning failed', error);
    context.announce({ type: 'notice', message: { code: 'notLearned', values: { cause } } });
  }

  function later(step: keyof typeof WAIT_MS, work: () => Promise<unknown>): void {
    clearTimeout(timers.get(step));
    if (!signal.aborted) timers.set(step, setTimeout(() => void work().catch(fail), WAIT_MS[step]).unref());
  }

  async function validate(): Promise<void> {
    await context.engine.models.validateRelearned();
    await recordHistory(context);
    context.changed('learning');
  }

  async function learn(): Promise<void> {
    isWanted = false;
    try {
      // An import's tags come at its end, which wakes this again.
      if (context.jobs.list().some(({ kind }) => kind === 'import') || !(await relearn(context))) return;
      lastFailure = undefined;
      later('validate', validate);
      later('train', () => trainIfOutgrown(context));
    } finally {
      isWorking = false;
      if (isWanted) wake();
    }
  }

  // It is not put off by each new change, or a run of quick keys would never be learned from.
  function wake(): void {
    isWanted = true;
    if (isWorking) return;
    isWorking = true;
    later('relearn', learn);
  }

  signal.addEventListener('abort', () => timers.forEach(clearTimeout));
  wake();
  return wake;
}
