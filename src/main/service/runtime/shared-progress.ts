// A job's progress and cancellation in memory that two threads share, since a busy thread reads no messages.
import type { Progress } from '../../../shared/models';
import { Problem } from '../../../shared/problem';
import type { JobControl } from './jobs';

const [CANCELLED, DONE] = [0, 1];
const WHOLE = 10_000;
const LOOK_EVERY_MS = 100;

export type SharedProgress = Int32Array<SharedArrayBuffer>;

/** On the service's thread: passes on how far the work has come, and tells it when the job is cancelled. */
export async function withSharedProgress<T>(
  { signal, report }: JobControl,
  phase: Progress['phase'],
  work: (progress: SharedProgress) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted();
  const progress = new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT));
  const cancel = () => void Atomics.store(progress, CANCELLED, 1);
  const timer = setInterval(() => report({ phase, fraction: Atomics.load(progress, DONE) / WHOLE }), LOOK_EVERY_MS);
  signal.addEventListener('abort', cancel);
  try {
    return await work(progress);
  } catch (error) {
    signal.throwIfAborted();
    throw error;
  } finally {
    clearInterval(timer);
    signal.removeEventListener('abort', cancel);
  }
}

/** On the working thread. Throws once the job is cancelled. */
export function advance(progress: SharedProgress, fraction: number): void {
  if (Atomics.load(progress, CANCELLED)) throw new Problem('cancelled');
  Atomics.store(progress, DONE, Math.floor(WHOLE * fraction));
}
