// The ranker that comes with Tagwire. It learned on simulated libraries, so it needs nothing of this one.
import { readFileSync } from 'node:fs';
import { bundledFile } from '../../../ml/bundled';
import { storedLists } from '../../kinds/stored-list';
import { mapValues } from '../../nn/training/arrays';
import { rankerIn, type Ranker } from '../ranker';
import { CLUE_COUNT } from './clues';

export const RANKER_FILE = 'general-ranker.json';

/** The benchmarks name another file, to judge each corpus by a ranker that never saw it. */
export function shippedRanker(file = process.env.TAGWIRE_RANKER || bundledFile(RANKER_FILE)): Ranker {
  const lists = JSON.parse(readFileSync(file, 'utf8')) as Record<string, number[]>;
  return rankerIn(storedLists(mapValues(lists, (values) => new Float32Array(values))), CLUE_COUNT);
}
