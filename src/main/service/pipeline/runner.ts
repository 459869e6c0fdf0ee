import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { explainFault } from '../../library/db/damage';
import { tryLock } from '../../library/db/locks';
import { STAGE_NAMES, type StageName } from '../../library/pipeline/triggers';
import { forgetDeadImports } from '../../library/sources/import/running-imports';
import type { Context } from '../runtime/context';
import { nextBatch } from './next-batch';
import { runBatch } from './run-batch';
import { STAGES } from './stages';

/** A stage that has failed, and a runner that was paused, go on by themselves after this long. */
const REST_MS = 10 * 60_000;

interface Events {
  /** After each batch. */
  progress: [wrote: boolean];
  /** A run has ended, or found the lock taken. */
  stopped: [];
  failed: [error: unknown];
}

/** Works through the library's queue. All processes that have the library open share one lock, so only one works. */
export class Runner extends EventEmitter<Events> {
  private readonly closing = new AbortController();
  private readonly failures = new Map<StageName, { error: unknown; at: number }>();
  private pausedAt = -Infinity;
  private run: Promise<void> | undefined;
  /** Whether this process has the lock. */
  isWorking = false;

  constructor(private readonly context: () => Context) {
    super();
  }

  get isPaused(): boolean {
    return performance.now() - this.pausedAt < REST_MS;
  }

  get closed(): AbortSignal {
    return this.closing.signal;
  }

  /** The error that is holding a stage up, if any. */
  failureOf(stage: StageName): unknown {
    const failure = this.failures.get(stage);
    return failure && performance.now() - failure.at < REST_MS ? failure.error : undefined;
  }

  canRun = (stage: StageName) => !this.failureOf(stage) && !STAGES[stage].isDeferred?.(this.context());

  /** Starts on whatever is due, unless it is at work already. */
  wake(): void {
    this.run ??= setImmediate()
      .then(() => this.work())
      .catch((error: unknown) => STAGE_NAMES.forEach((stage) => this.fail(stage, error)))
      .finally(() => {
        this.run = undefined;
        this.emit('stopped');
      });
  }

  /** It stops after the batch at hand. */
  pause(): void {
    this.pausedAt = performance.now();
  }

  /** Also tries the stages that have failed again. */
  resume(): void {
    this.pausedAt = -Infinity;
    this.failures.clear();
    this.wake();
  }

  async close(reason: unknown): Promise<void> {
    this.closing.abort(reason);
    await this.run;
  }

  private async work(): Promise<void> {
    const context = this.context();
    const { library } = context;
    const next = () => (this.closed.aborted || this.isPaused ? undefined : nextBatch(library, this.canRun));
    if (this.closed.aborted) return;
    forgetDeadImports(library);
    const lock = next() && tryLock(join(library.folder, 'pipeline.lock'));
    if (!lock) return;
    this.isWorking = true;
    try {
      for (let batch = next(); batch; batch = next()) {
        const { stage } = batch;
        const wrote = await runBatch(context, batch, this.closed).catch((error: unknown) => this.fail(stage, error));
        this.emit('progress', wrote === true);
      }
    } finally {
      this.isWorking = false;
      lock.release();
    }
  }

  private fail(stage: StageName, thrown: unknown): void {
    if (this.closed.aborted) return;
    const { library, log } = this.context();
    const error = explainFault(library.folder, thrown);
    log.failure('stage failed', error, { stage });
    this.failures.set(stage, { error, at: performance.now() });
    this.emit('failed', error);
  }
}
