import { Worker } from 'node:worker_threads';
import { connect, proxyOf, threadChannel, type Remote } from '../../shared/rpc';
import type { ModelCalls } from '../engine';
import type { QueryApi } from './query-thread';

/** Counts are asked for after every change, and upkeep takes long, so each has a thread to itself and holds nothing else up. */
const LANES: Partial<Record<keyof QueryApi, string>> = {
  tallies: 'counts',
  countStories: 'counts',
  checkLibrary: 'upkeep',
  backUp: 'upkeep',
};

/** Reads that can take seconds, on threads with their own connections, so that the analyst's next key is not kept waiting. */
export class Queries {
  private readonly threads = new Map<string, { worker: Worker; remote: Remote<QueryApi>; stop(): void }>();

  readonly ask = proxyOf<Remote<QueryApi>>((name, args) => {
    const { remote } = this.threadFor(LANES[name as keyof QueryApi] ?? 'reads');
    return (remote[name as keyof QueryApi] as (...given: unknown[]) => Promise<unknown>)(...args);
  });

  constructor(
    private readonly entry: string,
    private readonly folder: string,
    private readonly models: ModelCalls,
  ) {}

  private threadFor(lane: string) {
    if (!this.threads.has(lane)) {
      const worker = new Worker(this.entry, { execArgv: [], workerData: this.folder });
      const { remote, close } = connect<QueryApi>(this.models, threadChannel(worker));
      worker.on('error', (error) => close({ code: 'unexpected', values: { cause: error.message } }));
      worker.on('exit', () => this.threads.delete(lane));
      this.threads.set(lane, { worker, remote, stop: () => close({ code: 'cancelled' }) });
    }
    return this.threads.get(lane)!;
  }

  async close(): Promise<void> {
    for (const { worker, stop } of this.threads.values()) {
      stop();
      await worker.terminate();
    }
  }
}
