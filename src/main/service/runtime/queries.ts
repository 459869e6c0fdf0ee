import { Worker } from 'node:worker_threads';
import { connect, proxyOf, threadChannel, type Remote } from '../../../shared/rpc';
import type { ModelCalls } from '../../engine';
import type { QueryApi } from './query-thread';

/** Counts are asked for after every change, and upkeep takes long, so each has a thread to itself and holds nothing else up. */
const LANES: Partial<Record<keyof QueryApi, string>> = {
  tallies: 'counts',
  countStories: 'counts',
  checkLibrary: 'upkeep',
  backUp: 'upkeep',
};

/** Nobody waits for those two, so they end when idle, and give back their memory. */
const IDLE_MS = 20_000;

interface Thread {
  remote: Remote<QueryApi>;
  openCalls: number;
  idleTimer?: NodeJS.Timeout;
  stop(): Promise<unknown>;
}

/** Reads that can take seconds, on threads with their own connections, so that the analyst's next key is not kept waiting. */
export class Queries {
  private readonly threads = new Map<string, Thread>();

  readonly ask = proxyOf<Remote<QueryApi>>(async (name, args) => {
    const lane = LANES[name as keyof QueryApi];
    const thread = this.threadFor(lane ?? 'reads');
    clearTimeout(thread.idleTimer);
    thread.openCalls++;
    try {
      return await (thread.remote[name as keyof QueryApi] as (...given: unknown[]) => Promise<unknown>)(...args);
    } finally {
      if (--thread.openCalls === 0 && lane) thread.idleTimer = setTimeout(() => void thread.stop(), IDLE_MS).unref();
    }
  });

  constructor(
    private readonly entry: string,
    private readonly folder: string,
    private readonly models: ModelCalls,
  ) {}

  private threadFor(lane: string): Thread {
    const running = this.threads.get(lane);
    if (running) return running;
    const worker = new Worker(this.entry, { execArgv: [], workerData: this.folder });
    const { remote, close } = connect<QueryApi>(this.models, threadChannel(worker));
    const forget = () => this.threads.get(lane) === thread && this.threads.delete(lane);
    const thread: Thread = {
      remote,
      openCalls: 0,
      stop() {
        forget();
        close({ code: 'cancelled' });
        return worker.terminate();
      },
    };
    worker.on('error', (error) => close({ code: 'unexpected', values: { cause: error.message } }));
    worker.on('exit', forget);
    this.threads.set(lane, thread);
    return thread;
  }

  async close(): Promise<void> {
    for (const thread of this.threads.values()) await thread.stop();
  }
}
