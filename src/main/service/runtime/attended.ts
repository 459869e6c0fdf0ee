import type { Api } from '../../../shared/contract';

/** Calls that show that the analyst is at work. They and their answers pass through the thread that writes, so a long write gives way. */
// prettier-ignore
export const ATTENDED_CALLS = new Set<string>([
  'rows', 'stories', 'events', 'articles', 'counts', 'tallies', 'today', 'timeline', 'trends', 'act', 'opened', 'undo', 'redo',
] satisfies (keyof Api)[]);
