import type { Text } from '../../../../shared/examples';
import { sentencesOf } from './sentences';

const LEAD_UNITS = 50;
const RUN = 5;
const SMALLEST_KEPT = 3;
export const MOST_HASHES = 2 + SMALLEST_KEPT;
const [SPACE, PRIME] = [32, 0x01000193];

/** FNV-1a of some units with spaces between them. Hashes are stored, so this must not change. */
function hashOf(units: string[], from = 0, to = units.length): number {
  let hash = 0x811c9dc5;
  for (let at = from; at < to; at++) {
    if (at > from) hash = Math.imul(hash ^ SPACE, PRIME);
    for (let i = 0; i < units[at]!.length; i++) hash = Math.imul(hash ^ units[at]!.charCodeAt(i), PRIME);
  }
  return hash;
}

/**
 * A few numbers of which two copies of a story very likely share one: the hashes of the headline and of the
 * first sentence, and the smallest hashes among the runs of words that the story opens with.
 */
export function storyHashesOf(text: Text): number[] {
  const { headline, sentences, units } = sentencesOf(text, LEAD_UNITS);
  const runs = new Int32Array(Math.max(0, Math.min(LEAD_UNITS, units.length) - RUN + 1));
  for (let i = 0; i < runs.length; i++) runs[i] = hashOf(units, i, i + RUN);
  const hashes = new Set<number>();
  for (const sentence of [headline, sentences[0]]) if (sentence?.units.length) hashes.add(hashOf(sentence.units));
  for (const run of runs.sort().slice(0, SMALLEST_KEPT)) hashes.add(run);
  return [...hashes];
}
