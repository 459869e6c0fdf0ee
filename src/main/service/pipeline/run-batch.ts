import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '../../../shared/problem';
import { clearPending, clearSetAside, setAside } from '../../library/pipeline/pending';
import { listSweeps, moveSweep } from '../../library/pipeline/sweeps';
import type { Context } from '../runtime/context';
import type { Batch } from './next-batch';
import { STAGES } from './stages';

const MOST_ATTEMPTS = 3;
/** When this many articles in a row fail, the fault is not theirs. */
const MOST_FAILURES_IN_A_ROW = 4;

/** Any other failure, such as a damaged model, would be the same for every article. */
const mayBeAnArticlesFault = (error: unknown) => ['unexpected', 'engineCrashed'].includes(messageOf(error).code);

/** A batch that fails is halved until the articles that cause it are found. */
async function compute({ queries, log }: Context, { stage, keys, sweeps }: Batch, signal: AbortSignal) {
  const scopes = sweeps.length > 0 ? sweeps.map(({ scope }) => scope) : undefined;
  const failed: number[] = [];
  let inARow = 0;
  async function attempt(some: number[], attempts: number): Promise<{ key: number }[]> {
    signal.throwIfAborted();
    try {
      const changes = await queries.ask.computeStage(stage, some, scopes);
      inARow = 0;
      return changes;
    } catch (error) {
      if (!mayBeAnArticlesFault(error)) throw error;
      const half = some.length >> 1;
      if (half > 0) return [...(await attempt(some.slice(0, half), 1)), ...(await attempt(some.slice(half), 1))];
      if (attempts < MOST_ATTEMPTS) return attempt(some, attempts + 1);
      if (++inARow >= MOST_FAILURES_IN_A_ROW) throw error;
      log.failure('article failed', error, { stage, article: some[0] });
      failed.push(...some);
      return some.flatMap((key) => STAGES[stage].fallback?.(key) ?? []);
    }
  }
  return { changes: keys.length > 0 ? await attempt(keys, 1) : [], failed };
}

function byKey<Item extends { key: number }>(items: Item[]): Map<number, Item[]> {
  const groups = new Map<number, Item[]>();
  for (const item of items) groups.set(item.key, [...(groups.get(item.key) ?? []), item]);
  return groups;
}

/** Computes a batch on a thread, and writes what still holds. Returns whether anything was written. */
export async function runBatch(context: Context, batch: Batch, signal: AbortSignal): Promise<boolean> {
  const { library } = context;
  const { stage, keys, sweeps } = batch;
  const ownSweeps = () => listSweeps(library).filter((sweep) => sweep.stage === stage);
  const before = ownSweeps();
  await STAGES[stage].prepare?.(context, keys);
  const { changes, failed } = await compute(context, batch, signal);
  // A new sweep means that the model, the rules or the watchlist changed meanwhile.
  if (signal.aborted || !isDeepStrictEqual(ownSweeps(), before)) return false;

  const [changesOf, rowsOf] = [byKey(changes), byKey(batch.rows)];
  // An article's results and its rows go in one transaction, so a kill leaves it either done or due.
  function* writes() {
    if (sweeps.some(({ scope }) => !scope)) yield () => clearSetAside(library, stage, keys);
    for (const key of new Set([...rowsOf.keys(), ...changesOf.keys(), ...failed]))
      yield () => {
        if (!(rowsOf.get(key) ?? []).map((row) => clearPending(library, stage, row)).every(Boolean)) return;
        for (const change of changesOf.get(key) ?? []) STAGES[stage].write(context, change);
        if (failed.includes(key)) setAside(library, stage, key);
      };
    const cursor = keys.length < STAGES[stage].batchSize ? 0 : keys.at(-1)! - 1;
    for (const sweep of sweeps) yield () => moveSweep(library, sweep, cursor);
  }
  await library.writeInSlices(writes(), (write) => write());
  if (failed.length > 0)
    context.announce({ type: 'notice', message: { code: 'articlesSetAside', values: { count: failed.length } } });
  return changes.length > 0;
}
