import { chunks } from '../../../shared/chunks';
import { isTold, type TagEstimate, type TagHistory } from '../../../shared/quality';
import { getSetting } from '../../library/db/settings';
import { addHistoryPoint, answersOverTime, historyPoints } from '../../library/quality/tag-history';
import { requireTag } from '../../library/triage/tags';
import type { Context } from '../runtime/context';
import type { QueryContext } from '../runtime/query-context';

const RUNS = { leastAnswers: 10, most: 30 };
/** A model that learns from every decision is measured no oftener than this. */
const RECORDS_APART_MS = 60_000;

/** The estimates must be those of the model in use. */
export function saveHistory({ library }: Context, estimates: TagEstimate[]) {
  const at = Date.now();
  return library.writeInSlices(
    estimates.filter(({ verdict }) => isTold(verdict)),
    ({ name, trainCount: examples, f1, f1Interval }) =>
      addHistoryPoint(library, name, { at, examples, f1: f1!, low: f1Interval![0], high: f1Interval![1] }),
  );
}

const lastRecords = new WeakMap<Context['library'], { model: string; at: number }>();

/** Call it when the model in use has learned. A training stands without it, so it never fails. */
export async function recordHistory(context: Context): Promise<void> {
  const model = getSetting(context.library, 'activeModel');
  const last = lastRecords.get(context.library);
  if (!model || (last?.model === model && Date.now() - last.at < RECORDS_APART_MS)) return;
  lastRecords.set(context.library, { model, at: Date.now() });
  await context.queries.ask
    .estimates(model)
    .then(({ tagEstimates }) => saveHistory(context, tagEstimates))
    .catch(() => {});
}

export function tagHistory({ library }: QueryContext, name: string): TagHistory {
  const tag = requireTag(library, name);
  const answers = answersOverTime(library, tag);
  const size = Math.max(RUNS.leastAnswers, Math.ceil(answers.length / RUNS.most));
  // Runs are counted back from the latest answer, so that the one left short is the oldest.
  const runs = [...chunks(answers.toReversed(), size)].filter((run) => run.length >= size / 2).reverse();
  return {
    scores: historyPoints(library, tag),
    acceptance: runs.map((run) => ({
      at: run[0]!.at,
      answered: run.length,
      accepted: run.filter(({ confirmed }) => confirmed).length,
    })),
  };
}
