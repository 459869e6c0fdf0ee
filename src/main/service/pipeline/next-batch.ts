import type { Library } from '../../library/db/library';
import { pendingRows, readyGroups, type PendingGroup, type PendingRow } from '../../library/pipeline/pending';
import { articlesUpTo, listSweeps, type Sweep } from '../../library/pipeline/sweeps';
import type { StageName } from '../../library/pipeline/triggers';
import { STAGES } from './stages';

/** It comes from pending rows or from sweeps, and the other list is empty. */
export interface Batch {
  stage: StageName;
  /** Newest first. */
  keys: number[];
  rows: PendingRow[];
  sweeps: Sweep[];
}

const MANY = 500;

/** Each import's articles finish one stage before they begin the next. The analyst's own changes go first, and then the newest import. */
function pendingBatch(library: Library, groups: PendingGroup[]): Batch | undefined {
  const earliest = new Map<string, PendingGroup>();
  for (const group of groups) if (!earliest.has(group.importId)) earliest.set(group.importId, group);
  const urgency = ({ importId, newest }: PendingGroup) => (importId ? newest : Number.MAX_SAFE_INTEGER);
  const due = [...earliest.values()].sort((a, b) => urgency(b) - urgency(a));
  // Alerts come after the other small batches, so that the stories of several feeds make one notification.
  const isLarge = (group: PendingGroup) => pendingRows(library, group, MANY).length === MANY;
  const { stage } = due.find((group) => group.stage !== 'alerts' && !isLarge(group)) ?? due[0] ?? {};
  if (!stage) return undefined;
  let rows: PendingRow[] = [];
  for (const group of due.filter((own) => own.stage === stage))
    rows = rows.concat(pendingRows(library, group, STAGES[stage].batchSize - rows.length));
  return { stage, keys: [...new Set(rows.map(({ key }) => key))].sort((a, b) => b - a), rows, sweeps: [] };
}

/** Sweeps of one stage that stand at the same article go on together. */
function sweepBatch(library: Library, all: Sweep[]): Batch | undefined {
  const [first] = all.toSorted((a, b) => STAGES[b.stage].batchSize - STAGES[a.stage].batchSize);
  if (!first) return undefined;
  const { stage, cursor } = first;
  const sweeps = all.filter((sweep) => sweep.stage === stage && sweep.cursor === cursor);
  return { stage, keys: articlesUpTo(library, cursor, STAGES[stage].batchSize), rows: [], sweeps };
}

/** The most urgent work of the stages that can run. Pending articles come before any sweep. */
export function nextBatch(library: Library, canRun: (stage: StageName) => boolean): Batch | undefined {
  const runnable = ({ stage }: { stage: StageName }) => canRun(stage);
  return (
    pendingBatch(library, readyGroups(library).filter(runnable)) ??
    sweepBatch(library, listSweeps(library).filter(runnable))
  );
}
