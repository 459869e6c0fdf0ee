import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import base64 from 'virtual:simd-kernels';

const KERNELS = [
  'packTask',
  'multiplyTask',
  'sparseMultiplyTask',
  'sumRowsTask',
  'recurForwardTask',
  'recurBackwardTask',
  'gatedPoolTask',
  'pooledConvolutionTask',
  'gatesTask',
  'gatesGradientTask',
  'nodesGradientTask',
  'labelDotTask',
  'labelDotGradientTask',
  'summaryTask',
  'summaryGradientTask',
  'skipPairsTask',
  'skipGramTask',
  'maskedSoftmaxTask',
  'softmaxGradientTask',
  'interactionTask',
  'fusionTask',
  'neighbourAttentionTask',
  'neighbourAttentionGradientTask',
  'svmTask',
] as const;
const MOST_THREADS = 16;
const SPINS = 50_000;
const BYTES_A_THREAD = 4096;
/** The threads' own memory comes first. */
export const FIRST_FREE_BYTE = MOST_THREADS * BYTES_A_THREAD;

/** Slots of the shared board. Tasks are claimed by ticket, and ticket numbers run on from job to job. */
const SLOT = { next: 0, end: 1, done: 2, failed: 3, first: 4, kernel: 5, args: 6 } as const;

export const memory = new WebAssembly.Memory({ initial: 1, maximum: 65536, shared: true });

const code = Buffer.from(base64, 'base64');
// Node 20 has fused multiply-add behind a flag, and later versions have no such flag.
if (!WebAssembly.validate(code)) setFlagsFromString('--experimental-wasm-relaxed-simd');

const shared = {
  module: new WebAssembly.Module(code),
  memory,
  board: new Int32Array(new SharedArrayBuffer(4 * 32)),
  names: KERNELS,
  slot: SLOT,
};

/** Helper threads run this from its source text, so it must use nothing from outside itself. */
function taskRunner({ module, memory, board, names, slot }: typeof shared, ownMemory: number) {
  const { exports } = new WebAssembly.Instance(module, { env: { memory } });
  (exports.setOwnMemory as (pointer: number) => void)(ownMemory);
  const kernels = names.map((name) => exports[name] as (...args: number[]) => void);
  let job: { first: number; args: number[] } | undefined;
  return function runOpenTasks(): number {
    for (;;) {
      const ticket = Atomics.load(board, slot.next);
      if (ticket === Atomics.load(board, slot.end)) return ticket;
      if (Atomics.compareExchange(board, slot.next, ticket, ticket + 1) !== ticket) continue;
      const first = board[slot.first]!;
      if (job?.first !== first) job = { first, args: Array.from(board.subarray(slot.args)) };
      try {
        kernels[board[slot.kernel]!]!((ticket - first) | 0, ...job.args);
      } catch {
        Atomics.store(board, slot.failed, 1);
      }
      Atomics.add(board, slot.done, 1);
      Atomics.notify(board, slot.done);
    }
  };
}

const HELPER = `
  const { shared, ownMemory } = process.getBuiltinModule('node:worker_threads').workerData;
  const runOpenTasks = (${taskRunner.toString()})(shared, ownMemory);
  for (;;) Atomics.wait(shared.board, shared.slot.end, runOpenTasks());`;

const runOpenTasks = taskRunner(shared, 0);
let helpers: Worker[] | undefined;

function startHelper(thread: number): Worker {
  const workerData = { shared, ownMemory: thread * BYTES_A_THREAD };
  const helper = new Worker(HELPER, { eval: true, workerData, execArgv: [] });
  helper.unref();
  return helper;
}

/** Runs a kernel's tasks on every core, and returns when all are done. Results do not depend on the cores. */
export function runTasks(kernel: (typeof KERNELS)[number], tasks: number, args: number[]): void {
  helpers ??= Array.from({ length: Math.min(availableParallelism(), MOST_THREADS) - 1 }, (_, i) => startHelper(i + 1));
  const { board } = shared;
  const first = Atomics.load(board, SLOT.end);
  board.set([0, 0, first, KERNELS.indexOf(kernel), ...args], SLOT.done);
  Atomics.store(board, SLOT.end, first + tasks);
  if (tasks > 1) Atomics.notify(board, SLOT.end);
  runOpenTasks();
  // The last tasks are nearly done, and waking from a wait would take longer than they do.
  for (let spin = 0; spin < SPINS && Atomics.load(board, SLOT.done) < tasks;) spin++;
  for (let done; (done = Atomics.load(board, SLOT.done)) < tasks;) Atomics.wait(board, SLOT.done, done);
  if (board[SLOT.failed]) throw new Error(`The SIMD kernel ${kernel} failed.`);
}
