import type { Sentences } from './sentences';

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
export function storyHashesOf({ headline, sentences, units }: Sentences): number[] {
  const lead = units.slice(0, LEAD_UNITS);
  const runs = lead.slice(RUN - 1).map((_, i) => hashOf(lead, i, i + RUN));
  const whole = [headline, sentences[0]].flatMap((sentence) => (sentence?.units.length ? hashOf(sentence.units) : []));
  return [...new Set([...whole, ...runs.sort((a, b) => a - b).slice(0, SMALLEST_KEPT)])];
}
