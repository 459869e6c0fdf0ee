import { readFlashes, type Flash, type TimedText } from './flashes';

/** Flashes further apart than this are never compared, though a chain of them may join them. */
export const REACH_MS = 6 * 3_600_000;

export interface Candidate extends TimedText {
  event: number;
  /** Whether it has yet to be compared with its neighbours. */
  isDue: boolean;
}

/** Takes articles in order of time. Gives the pairs of them whose events are one, and a rank for the headlines of joined events. */
export function findEvents(articles: Candidate[]): { joins: [number, number][]; ranks: Map<number, number> } {
  const { flashes, weights } = readFlashes(articles);
  const sum = (terms: number[]) => terms.reduce((total, term) => total + weights[term]!, 0);
  const differ = (a: Flash, b: Flash) => a.subject && b.subject && a.subject !== b.subject;
  const joins: [number, number][] = [];
  flashes.forEach((flash, at) => {
    const own = new Set(flash.terms);
    let [best, most] = [-1, 0.4];
    for (let i = at - 1; i >= Math.max(0, at - 40) && flash.time - flashes[i]!.time < 900_000; i--) {
      const other = flashes[i]!;
      if (differ(flash, other) || !(articles[i]!.isDue || articles[at]!.isDue)) continue;
      const cosine = sum(other.terms.filter((term) => own.has(term))) / Math.sqrt(sum(other.terms) * sum(flash.terms));
      if (cosine > most) [best, most] = [i, cosine];
    }
    if (best >= 0) joins.push([at, best]);
  });
  return { joins, ranks: new Map(joins.flat().map((at) => [at, articles[at]!.title ? 1 : 0])) };
}
