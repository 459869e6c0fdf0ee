import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import type { Message, MessageCode } from '../../../shared/messages';
import { connect, threadChannel, type Remote } from '../../../shared/rpc';

type Calls<Api> = Record<keyof Api, (...args: never[]) => unknown>;

export interface Thread<Api extends Calls<Api>> {
  remote: Remote<Api>;
  alive: boolean;
  /** Ends it, whatever it is stuck in, and fails its open calls. */
  stop(reason?: Message): Promise<unknown>;
}

/** By default each thread keeps 48 MB for new objects, and several run at once. */
const YOUNG_MEGABYTES = 12;

// V8 also lets each thread's heap grow to four times what is in use before it collects.
setFlagsFromString('--heap-growing-percent=30');

interface ThreadOptions {
  /** What the thread may call in turn. */
  calls: object;
  workerData?: unknown;
  /** Its room for new objects. */
  youngMegabytes?: number;
  /** What its open calls fail with if it dies. The message is given a `cause`. */
  failure: MessageCode;
}

export function startThread<Api extends Calls<Api>>(
  entry: string,
  { calls, workerData, failure, youngMegabytes = YOUNG_MEGABYTES }: ThreadOptions,
): Thread<Api> {
  const worker = new Worker(entry, {
    execArgv: [],
    workerData,
    resourceLimits: { maxYoungGenerationSizeMb: youngMegabytes },
  });
  const { remote, close } = connect<Api>(calls, threadChannel(worker));
  const thread: Thread<Api> = {
    remote,
    alive: true,
    stop(reason = { code: 'cancelled' }) {
      thread.alive = false;
      close(reason);
      return worker.terminate();
    },
  };
  const died = (cause: string) => void thread.stop({ code: failure, values: { cause } });
  worker.on('error', (error) => died(error.message));
  worker.on('exit', (code) => died(`the thread ended with code ${code}`));
  return thread;
}
