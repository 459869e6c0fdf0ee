import type { Stretch } from './flashes';

/** Flashes further apart than this are never compared, though a chain of them may join them. */
export const REACH_MS = 12 * 3_600_000;
/** Each flash is compared with a fixed few, so the cost does not grow with the news. */
const LATEST_A_TERM = 3;
const MOST_CANDIDATES = 5;
/** Of a flash's own weight, the share that a candidate must have. */
const LEAST_SHARED = 0.04;

/** For each flash, the earlier ones that share the most of its rare terms, of the pairs that are `wanted`. */
export function forEachCandidate(
  { flashes, counts, weights }: Stretch,
  isWanted: (at: number, earlier: number) => boolean,
  take: (at: number, earlier: number) => void,
): void {
  const latest = new Int32Array(LATEST_A_TERM * counts.length).fill(-1);
  const votes = new Float32Array(flashes.length);
  flashes.forEach(({ terms, weight, article }, at) => {
    const voted: number[] = [];
    for (const term of terms) {
      if (counts[term] === 1) continue;
      for (let slot = LATEST_A_TERM * term, newer = at; slot < LATEST_A_TERM * (term + 1) && newer >= 0; slot++) {
        const earlier = latest[slot]!;
        latest[slot] = newer;
        newer = earlier;
        if (earlier < 0) continue;
        if (votes[earlier] === 0) voted.push(earlier);
        votes[earlier]! += weights[term]!;
      }
    }
    const likeliest = voted
      .filter(
        (earlier) =>
          votes[earlier]! >= LEAST_SHARED * Math.min(weight, flashes[earlier]!.weight) &&
          article.time - flashes[earlier]!.article.time <= REACH_MS &&
          isWanted(at, earlier),
      )
      .sort((a, b) => votes[b]! - votes[a]!);
    for (const earlier of likeliest.slice(0, MOST_CANDIDATES)) take(at, earlier);
    for (const earlier of voted) votes[earlier] = 0;
  });
}
