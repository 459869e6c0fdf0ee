// A training writes down what it was asked, so that after a crash it can go on from its checkpoint with the same articles.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Message } from '../../../shared/messages';
import type { BackendName, Settings } from '../../../shared/models';
import type { DatasetOutline } from '../../ml/dataset-file';
import { readSnapshot, writeSnapshot } from '../../ml/snapshot';
import type { Library } from '../../library/db/library';
import { tryLock, type Lock } from '../../library/db/locks';
import { TRAINING_STATE, cacheFolder, cleanUpTraining, hasModel } from '../../library/models/models';
import type { LessonState } from '../../library/training/lesson';
import { wasInterrupted } from '../runtime/jobs';

const REQUEST = '.request';

export interface TrainOptions {
  kind?: string;
  from?: string;
  settings: Settings;
  seed: number;
  backend?: BackendName;
  unlessWorse?: boolean;
  cautiously?: boolean;
}

export interface TrainingRun {
  id: string;
  /** Of the quick model that `auto` makes on its way. A run that an earlier version saved has none. */
  quickId?: string;
  options: TrainOptions;
  outline: DatasetOutline;
  encoderFolder?: string;
  /** How the library stood when the articles were gathered. */
  state?: LessonState;
}

/** A run is written down before its articles have been gathered, since a quit may come first. */
export type UnpreparedRun = Omit<TrainingRun, 'outline'> & { outline?: DatasetOutline };

/** Kept apart from the request, so that it outlasts a restore and can tell of the loss. */
interface RunState {
  crashes: number;
  from?: string;
}

export interface LockedRun {
  run: UnpreparedRun;
  /** Tells other processes that the training is alive. */
  lock: Lock;
  crashes: number;
  isResumed: boolean;
  hasEnded?: boolean;
}

const fileOf = (library: Library, id: string, ending: string) => join(cacheFolder(library), id + ending);
const lockOn = (library: Library, id: string) => tryLock(fileOf(library, id, '.lock'));
const stateOf = (library: Library, id: string) => readSnapshot<RunState>(fileOf(library, id, TRAINING_STATE));
const requestOf = (library: Library, id: string) => readSnapshot<UnpreparedRun>(fileOf(library, id, REQUEST));

/** Newest first. */
function recordedRuns(library: Library): string[] {
  const ids = readdirSync(cacheFolder(library)).flatMap((name) =>
    [REQUEST, TRAINING_STATE].flatMap((ending) => (name.endsWith(ending) ? name.slice(0, -ending.length) : [])),
  );
  const savedAt = (id: string) => statSync(fileOf(library, id, REQUEST), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return [...new Set(ids)].sort((a, b) => savedAt(b) - savedAt(a));
}

export function saveRun<Run extends UnpreparedRun>(library: Library, run: Run): Run {
  writeSnapshot(fileOf(library, run.id, REQUEST), run);
  return run;
}

export function beginRun(library: Library, run: UnpreparedRun): LockedRun {
  const locked = { run, lock: lockOn(library, run.id)!, crashes: 0, isResumed: false };
  try {
    saveRun(library, run);
    return locked;
  } catch (error) {
    endRun(library, locked);
    throw error;
  }
}

/** After a quit, its files stay for the next start. */
export function endRun(library: Library, locked: LockedRun, signal?: AbortSignal): void {
  if (locked.hasEnded) return;
  locked.hasEnded = true;
  locked.lock.release();
  if (!signal || !wasInterrupted(signal)) cleanUpTraining(library, locked.run.id);
}

/** Does a run's work, and then ends it. A crash can write nothing, so each start counts as one until a quit takes that back. */
export async function holdRun<T>(library: Library, locked: LockedRun, signal: AbortSignal, work: () => Promise<T>) {
  const { id, options } = locked.run;
  const record = (crashes: number) =>
    writeSnapshot(fileOf(library, id, TRAINING_STATE), { crashes, from: options.from } satisfies RunState);
  // This cannot wait for the work to stop, as the process may be ended first.
  function noteQuit(): void {
    try {
      if (wasInterrupted(signal) && !locked.hasEnded) record(locked.crashes);
    } catch {
      // A full disk must not hold up the quit.
    }
  }
  signal.addEventListener('abort', noteQuit);
  try {
    signal.throwIfAborted();
    record(locked.crashes + 1);
    return await work();
  } finally {
    signal.removeEventListener('abort', noteQuit);
    endRun(library, locked, signal);
  }
}

/** The models that running and unfinished trainings start from. */
export const modelsBeingTuned = (library: Library) =>
  recordedRuns(library)
    .filter((id) => !hasModel(library, id) && existsSync(fileOf(library, id, REQUEST)))
    .flatMap((id) => (stateOf(library, id) ?? requestOf(library, id)?.options)?.from ?? []);

/**
 * Takes over the newest training whose process has gone, and against which there is no objection. The others are
 * cleared away, and `lost` says why.
 */
export function takeUnfinishedRun(library: Library, objection: (found: LockedRun) => Message | undefined) {
  let taken: LockedRun | undefined;
  const lost: Message[] = [];
  for (const id of recordedRuns(library)) {
    const lock = lockOn(library, id);
    if (!lock) continue;
    const run = requestOf(library, id);
    const found = run && { run, lock, crashes: stateOf(library, id)?.crashes ?? 0, isResumed: true };
    if (!hasModel(library, id)) {
      const cause: Message | undefined = found
        ? (objection(found) ?? (taken && { code: 'trainingReplaced' }))
        : { code: 'trainingStateLost' };
      if (!cause) {
        taken = found;
        continue;
      }
      lost.push(cause);
    }
    lock.release();
    cleanUpTraining(library, id);
  }
  return { taken, lost };
}
