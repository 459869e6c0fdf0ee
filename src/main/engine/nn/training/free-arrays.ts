import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const WORTH_A_COLLECTION_BYTES = 2 ** 30;

/** Steps make few JavaScript objects, so V8 would leave a large network's spent arrays in memory all through them. */
export function freeSpentArrays(): void {
  if (process.memoryUsage().arrayBuffers < WORTH_A_COLLECTION_BYTES) return;
  setFlagsFromString('--expose-gc');
  runInNewContext('gc()');
}
