import pLimit from 'p-limit';
import type { BackendName, Diagnosis } from '../../../shared/models';
import { messageOf } from '../../../shared/problem';
import type { Remote } from '../../../shared/rpc';
import type { EngineApi } from './api';
import { fastestFirst } from './kept-timings';
import { timeBackends } from './time-backends';
import { startFirst, type Started } from './try-backend';

/** After this much work, the few seconds of a timing are well spent. */
const TIME_AFTER_MS = 60_000;

/** The process that is kept for tagging. It holds one model, so calls take turns. */
export class WarmEngine {
  private started: (Started & { wanted: BackendName }) | undefined;
  private workedMs = 0;
  private hasTimed = false;
  private readonly inTurn = pLimit(1);
  private readonly closing = new AbortController();

  constructor(
    private readonly entry: string,
    private readonly onRestart?: () => void,
  ) {}

  call<T>(ask: (api: Remote<EngineApi>) => Promise<T>): Promise<T> {
    const attempt = async () => {
      if (!this.hasTimed && this.workedMs > TIME_AFTER_MS) await this.time();
      const { api } = (await this.running()).engine;
      const began = performance.now();
      return ask(api).finally(() => (this.workedMs += performance.now() - began));
    };
    return this.inTurn(() =>
      attempt().catch((error: unknown) => {
        if (messageOf(error).code !== 'engineCrashed') throw error;
        this.onRestart?.();
        return attempt();
      }),
    );
  }

  async diagnose(again: boolean): Promise<Diagnosis> {
    // Out of turn, so that tagging goes on meanwhile.
    const timed = await this.time(again);
    const { device, unavailable } = await this.inTurn(() => {
      // What failed before may work now.
      if (this.started?.unavailable.length) this.started.engine.stop();
      return this.running();
    });
    // A backend that was timed long ago may fail now.
    const failures = new Map([...timed.unavailable, ...unavailable].map((failure) => [failure.backend, failure]));
    failures.delete(device.backend);
    return {
      ...device,
      unavailable: [...failures.values()],
      timings: timed.timings.filter(({ backend }) => !failures.has(backend)),
    };
  }

  close(): void {
    this.closing.abort();
  }

  private time(again = false) {
    this.hasTimed = true;
    return timeBackends(this.entry, { again, signal: this.closing.signal });
  }

  /** A timing in any process may have put another backend first. */
  private async running(): Promise<Started> {
    const order = fastestFirst();
    if (this.started?.engine.alive && this.started.wanted === order[0]) return this.started;
    this.started?.engine.stop();
    this.started = { ...(await startFirst(this.entry, order, this.closing.signal)), wanted: order[0]! };
    return this.started;
  }
}
