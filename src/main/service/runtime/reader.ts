import { join } from 'node:path';
import type { Remote } from '../../../shared/rpc';
import type { TableOptions } from '../../../shared/importing';
import type { ReadOptions } from '../../ingest/read-file';
import { timeZoneOf } from '../../library/db/settings';
import { checkedZone } from './time-zone';
import type { Library } from '../../library/db/library';
import { networkCalls } from '../sources/feeds/network';
import type { Host } from './host';
import type { Batch, ReaderApi } from './reader-thread';
import { startThread, type Thread } from './thread';

export type Reader = Remote<ReaderApi>;

export const readOptions = (library: Library, reading: TableOptions): ReadOptions => ({
  ...reading,
  timeZone: checkedZone(reading.timeZone ?? timeZoneOf(library)),
});

/** Starting a thread takes half a second, so one that has just been used waits this long for more work. */
const IDLE_MS = 15_000;
/** After work this long it holds much memory, which the pipeline is about to need. */
const LONG_WORK_MS = 5000;

const startReader = (host: Host) =>
  startThread<ReaderApi>(join(host.programFolder, 'reader.js'), {
    calls: networkCalls(host),
    failure: 'readerStopped',
    // With less, a batch's rows outlive two collections, and then take a slow one to clear.
    youngMegabytes: 48,
  });

/** Threads that fetch and parse. */
export class Readers {
  private idle: { thread: Thread<ReaderApi>; timer: NodeJS.Timeout } | undefined;
  private closed = false;

  constructor(private readonly host: Host) {}

  /** Runs some work with a thread to itself. Cancelling ends the thread, whatever it is stuck in. */
  async use<T>(signal: AbortSignal | undefined, work: (reader: Reader) => Promise<T>): Promise<T> {
    signal?.throwIfAborted();
    const waiting = this.takeIdle();
    const thread = waiting?.alive ? waiting : startReader(this.host);
    const began = performance.now();
    const cancel = () => void thread.stop();
    signal?.addEventListener('abort', cancel);
    try {
      return await work(thread.remote);
    } finally {
      signal?.removeEventListener('abort', cancel);
      void this.takeIdle()?.stop();
      if (this.closed || performance.now() - began > LONG_WORK_MS) void thread.stop();
      else this.idle = { thread, timer: setTimeout(() => void this.takeIdle()?.stop(), IDLE_MS) };
    }
  }

  close(): void {
    this.closed = true;
    void this.takeIdle()?.stop();
  }

  private takeIdle() {
    const { idle } = this;
    this.idle = undefined;
    clearTimeout(idle?.timer);
    return idle?.thread;
  }
}

/** The open file's articles. The next batch is read while this one is used. */
export async function* batchesOf(reader: Reader): AsyncGenerator<Batch> {
  for (let batch = await reader.next(); batch;) {
    const coming = reader.next();
    // Its failure is met below, unless the caller has stopped by then.
    coming.catch(() => {});
    yield batch;
    batch = await coming;
  }
}
