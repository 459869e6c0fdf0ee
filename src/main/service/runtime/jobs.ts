import { setTimeout } from 'node:timers/promises';
import pLimit from 'p-limit';
import { JOB_KINDS, type Job } from '../../../shared/contract';
import type { Progress } from '../../../shared/models';
import { Problem, messageOf } from '../../../shared/problem';

const QUIET_MS = 200;

export interface JobControl {
  signal: AbortSignal;
  report(progress: Progress): void;
}

export type Stop = 'cancelled' | 'interrupted';

export const wasInterrupted = ({ aborted, reason }: AbortSignal) => aborted && messageOf(reason).code === 'interrupted';

/** Long work that can be watched and cancelled. */
export class Jobs {
  private readonly running = new Map<Job['kind'], { job: Job; controller: AbortController }>();
  private readonly turns = new Map(JOB_KINDS.map((kind) => [kind, pLimit(1)]));
  private lastAnnounced = 0;

  constructor(private readonly onChange: (jobs: Job[]) => void) {}

  list(): Job[] {
    return [...this.running.values()].map(({ job }) => job);
  }

  async run<T>(start: Job, work: (control: JobControl) => Promise<T>): Promise<T> {
    const { kind } = start;
    if (this.running.has(kind)) throw new Problem('busy');
    const entry = { job: start, controller: new AbortController() };
    this.running.set(kind, entry);
    this.announce();

    const report = (progress: Progress) => {
      const { phase, history, notes } = entry.job;
      entry.job = { kind, history, notes, ...progress };
      const isNews = entry.job.phase !== phase || entry.job.history?.length !== history?.length;
      if (isNews || performance.now() - this.lastAnnounced > QUIET_MS) this.announce();
    };
    try {
      return await work({ signal: entry.controller.signal, report });
    } finally {
      this.running.delete(kind);
      this.announce();
    }
  }

  /** Like `run`, but waits for its turn instead of failing. */
  queue<T>(start: Job, work: (control: JobControl) => Promise<T>): Promise<T> {
    return this.turns.get(start.kind)!(() => this.run(start, work));
  }

  /** `interrupted` is for a quit, after which a training goes on. */
  cancel(kind: Job['kind'], why: Stop = 'cancelled'): void {
    this.running.get(kind)?.controller.abort(new Problem(why));
  }

  async ended(withinMs: number): Promise<void> {
    for (const end = Date.now() + withinMs; this.running.size > 0 && Date.now() < end;) await setTimeout(20);
  }

  private announce(): void {
    this.lastAnnounced = performance.now();
    this.onChange(this.list());
  }
}
