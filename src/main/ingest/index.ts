import { Worker } from 'node:worker_threads';
import type { IncomingArticle } from '../../shared/articles';
import { connect } from '../../shared/rpc';
import type { FileContents, ReadOptions } from './read-file';
import type { ReaderApi } from './worker';

const BATCH = 500;

export interface OpenFile extends Omit<FileContents, 'articles'> {
  count: number;
  batches: AsyncIterable<IncomingArticle[]>;
}

/** Parses a file on a thread of its own, whose built entry is `entry`, and hands over its articles in batches. */
export async function withFile<T>(
  { entry, file, signal, ...options }: ReadOptions & { entry: string; file: string; signal?: AbortSignal },
  read: (contents: OpenFile) => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted();
  const worker = new Worker(entry, { execArgv: [] });
  const { remote, close } = connect<ReaderApi>(
    {},
    {
      post: (message) => worker.postMessage(message),
      on: (listener) => void worker.on('message', listener),
    },
  );
  const cancel = () => close({ code: 'cancelled' });
  signal?.addEventListener('abort', cancel);
  worker.on('error', (error) => close({ code: 'fileUnreadable', values: { file, cause: error.message } }));

  async function* batches(count: number) {
    for (let start = 0; start < count; start += BATCH) yield await remote.slice(start, start + BATCH);
  }

  try {
    const contents = await remote.open(file, options);
    return await read({ ...contents, batches: batches(contents.count) });
  } finally {
    signal?.removeEventListener('abort', cancel);
    await worker.terminate();
  }
}
