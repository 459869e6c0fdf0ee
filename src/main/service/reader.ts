import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { connect, threadChannel, type Remote } from '../../shared/rpc';
import type { Reading } from '../../shared/importing';
import type { ReadOptions } from '../ingest/read-file';
import { timeZoneOf } from '../library/settings';
import { checkedZone } from './time-zone';
import type { Context } from './context';
import type { Batch, ReaderApi } from './reader-thread';

export type Reader = Remote<ReaderApi>;

export const readOptions = ({ library }: Context, reading: Reading): ReadOptions => ({
  ...reading,
  timeZone: checkedZone(reading.timeZone ?? timeZoneOf(library)),
});

/** Runs some work with a reader thread of its own. Cancelling ends the thread, whatever it is stuck in. */
export async function withReader<T>(
  { host }: Context,
  signal: AbortSignal | undefined,
  work: (reader: Reader) => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted();
  const worker = new Worker(join(host.programFolder, 'reader.js'), { execArgv: [] });
  const { remote, close } = connect<ReaderApi>({ proxyFor: host.proxyFor }, threadChannel(worker));
  const cancel = () => close({ code: 'cancelled' });
  signal?.addEventListener('abort', cancel);
  worker.on('error', (error) => close({ code: 'readerStopped', values: { cause: error.message } }));
  try {
    return await work(remote);
  } finally {
    signal?.removeEventListener('abort', cancel);
    await worker.terminate();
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
