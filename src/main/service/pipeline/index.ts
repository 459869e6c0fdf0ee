// Everything that is worked out about an article has one owner. Callers change facts, and this brings the rest up to date.
import { setTimeout } from 'node:timers/promises';
import type { Backlog } from '../../../shared/contract';
import { Problem, messageOf } from '../../../shared/problem';
import { BUSY_TIMEOUT_MS } from '../../library/db/library';
import { readyGroups } from '../../library/pipeline/pending';
import { listSweeps } from '../../library/pipeline/sweeps';
import { STAGE_NAMES, type StageName } from '../../library/pipeline/triggers';
import { forgetDeadImports } from '../../library/sources/import/running-imports';
import type { Context } from '../runtime/context';
import type { JobControl } from '../runtime/jobs';
import { announceProgress } from './announce-progress';
import { asPause } from './as-pause';
import type { PipelineCalls, Wanted } from './calls';
import { Runner } from './runner';
import { STAGES } from './stages';

/** How often a caller looks whether its work is done, which another process may be doing. */
const LOOK_EVERY_MS = 15;
const WAKE_EVERY_MS = 200;
const COUNT_EVERY_MS = 1000;
/** Room for an engine to start, and for one slow batch. */
const MOST_SILENT_MS = 4 * BUSY_TIMEOUT_MS;

export class Pipeline implements PipelineCalls {
  private readonly runner: Runner;
  private waiting = 0;
  /** How many waits a cancel or a failure has ended. */
  private brokenWaits = 0;

  /** In the `background` it works whenever something is due. Otherwise, as for a command, each call waits for it. */
  constructor(
    private readonly context: () => Context,
    private readonly background: boolean,
  ) {
    this.runner = new Runner(context);
    announceProgress(this.runner, context, () => this.waiting > 0);
  }

  wake(): void {
    this.runner.wake();
  }

  setPaused(paused: boolean): void {
    if (paused) this.runner.pause();
    else this.runner.resume();
    this.context().changed('backlog');
  }

  async backlog(): Promise<Backlog> {
    const { runner } = this;
    const stages = this.stagesOf({ sweeps: STAGE_NAMES });
    const articles = stages.length > 0 ? await this.context().queries.ask.countWaiting() : 0;
    return {
      articles,
      paused: runner.isPaused || (stages.length > 0 && stages.every((stage) => runner.failureOf(stage))),
    };
  }

  async finish(wanted: Wanted, { signal, report }: JobControl): Promise<void> {
    const { runner } = this;
    // With no app open, nobody else would take up what an earlier command left.
    const stagesLeft = () => this.stagesOf(!this.background && runner.isWorking ? { sweeps: STAGE_NAMES } : wanted);
    forgetDeadImports(this.context().library);
    if (this.stagesOf(wanted).length === 0) return;
    report({ phase: 'tagging' });
    runner.resume();
    this.waiting++;
    let [wokenAt, countedAt, most] = [performance.now(), performance.now(), 1];
    const isStuck = this.watchOtherRunner();
    try {
      while (stagesLeft().some(runner.canRun)) {
        await setTimeout(LOOK_EVERY_MS);
        signal.throwIfAborted();
        runner.closed.throwIfAborted();
        if (runner.isPaused) throw new Problem('cancelled');
        if (isStuck()) throw new Problem('taggingElsewhere');
        const now = performance.now();
        if (now - wokenAt > WAKE_EVERY_MS) {
          wokenAt = now;
          runner.wake();
        }
        if (now - countedAt < COUNT_EVERY_MS) continue;
        const { articles } = await this.backlog();
        [countedAt, most] = [performance.now(), Math.max(most, articles)];
        report({ phase: 'tagging', fraction: 1 - articles / most });
      }
      const failed = this.stagesOf(wanted).find((stage) => runner.failureOf(stage));
      if (failed) throw runner.failureOf(failed);
    } catch (error) {
      this.brokenWaits++;
      if (signal.aborted && this.waiting === 1) this.setPaused(true);
      throw error;
    } finally {
      this.waiting--;
    }
  }

  async finishBeforeReport(oldest: () => Promise<number>, control: JobControl): Promise<void> {
    // A sweep may take an hour, and the morning's news is the first that it does.
    const from = listSweeps(this.context().library).length > 0 ? await oldest() : 0;
    await this.finishOrTell({ from, sweeps: STAGE_NAMES }, control);
  }

  async after<T>(change: () => T): Promise<Awaited<T>> {
    const { library, jobs } = this.context();
    if (this.background) {
      try {
        return await change();
      } finally {
        this.wake();
      }
    }
    const started = () =>
      listSweeps(library).map(({ stage, scope, revision }) => [stage, `${stage} ${scope} ${revision}`] as const);
    const [before, brokenBefore] = [new Set(started().map(([, id]) => id)), this.brokenWaits];
    const result = await change();
    const sweeps = started().flatMap(([stage, id]) => (before.has(id) ? [] : stage));
    if (this.brokenWaits === brokenBefore && this.stagesOf({ sweeps }).some(this.runner.canRun))
      await jobs
        .queue({ kind: 'tag', phase: 'tagging' }, (control) => this.finishOrTell({ sweeps }, control))
        .catch(asPause);
    return result;
  }

  async catchUp(stage: StageName): Promise<void> {
    const wanted = { sweeps: [stage] };
    if (this.background || !this.stagesOf(wanted).includes(stage)) return;
    await this.context().jobs.queue({ kind: 'tag', phase: 'tagging' }, (control) => this.finishOrTell(wanted, control));
  }

  close(): Promise<void> {
    return this.runner.close(new Problem('interrupted'));
  }

  /** Tells whether a process that has the lock has written nothing for long, as when it is suspended. */
  private watchOtherRunner(): () => boolean {
    const { library } = this.context();
    let [version, since] = [library.othersVersion(), performance.now()];
    return () => {
      const [latest, now] = [library.othersVersion(), performance.now()];
      if (this.runner.isWorking || latest !== version) [version, since] = [latest, now];
      return now - since > MOST_SILENT_MS;
    };
  }

  /** For callers that go on without it, since a broken model must not keep the analyst from their data. */
  private async finishOrTell(wanted: Wanted, control: JobControl): Promise<void> {
    await this.finish(wanted, control).catch((error: unknown) => {
      const cause = messageOf(error);
      if (['cancelled', 'interrupted', 'taggingElsewhere'].includes(cause.code)) throw error;
      this.context().announce({ type: 'notice', message: { code: 'notAllTagged', values: { cause } } });
    });
  }

  /** The stages that have some of the wanted work left. */
  private stagesOf({ from = 0, sweeps = [] }: Wanted): StageName[] {
    const context = this.context();
    const { library } = context;
    return [
      ...readyGroups(library).filter(({ newest }) => newest >= from),
      ...listSweeps(library).filter(({ stage, cursor }) => sweeps.includes(stage) && cursor >= from),
    ]
      .map(({ stage }) => stage)
      .filter((stage) => !STAGES[stage].isDeferred?.(context));
  }
}
