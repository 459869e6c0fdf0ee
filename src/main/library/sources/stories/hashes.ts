import type { Sentences } from './sentences';

const LEAD_UNITS = 50;
const RUN = 5;
const SMALLEST_KEPT = 3;

/** FNV-1a. Hashes are stored, so this must not change. */
function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash;
}

/**
 * A few numbers of which two copies of a story very likely share one: the hashes of the headline and of the
 * first sentence, and the smallest hashes among the runs of words that the story opens with.
 */
export function storyHashesOf({ headline, sentences }: Sentences): number[] {
  const lead = sentences.flatMap(({ units }) => units).slice(0, LEAD_UNITS);
  const runs = lead.slice(RUN - 1).map((_, i) => hashOf(lead.slice(i, i + RUN).join(' ')));
  const whole = [headline, sentences[0]].flatMap((sentence) =>
    sentence?.units.length ? hashOf(sentence.units.join(' ')) : [],
  );
  return [...new Set([...whole, ...runs.sort((a, b) => a - b).slice(0, SMALLEST_KEPT)])];
}
