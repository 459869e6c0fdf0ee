import type { Stretch } from './flashes';

/** Flashes further apart than this are never compared, though a chain of them may join them. */
export const REACH_MS = 12 * 3_600_000;
/** Each flash is compared with a fixed few, so the cost does not grow with the news. */
const LATEST_A_TERM = 3;
const MOST_CANDIDATES = 5;
/** Of a flash's own weight, the share that a candidate must have. */
const LEAST_SHARED = 0.04;
/** A term that more flashes have than both of these finds nothing. */
const COMMON_FROM = { flashes: 100, share: 0.05 };

/** For each flash, the earlier ones that share the most of its rare terms, of the pairs that are `wanted`. */
export function forEachCandidate(
  { flashes, counts, weights }: Stretch,
  isWanted: (at: number, earlier: number) => boolean,
  take: (at: number, earlier: number) => void,
): void {
  const latest = new Int32Array(LATEST_A_TERM * counts.length).fill(-1);
  const [votes, voted] = [new Float32Array(flashes.length), new Int32Array(flashes.length)];
  const common = Math.max(COMMON_FROM.flashes, COMMON_FROM.share * flashes.length);
  for (const [at, { terms, weight, article }] of flashes.entries()) {
    let count = 0;
    for (const term of terms) {
      if (counts[term] === 1 || counts[term]! > common) continue;
      for (let slot = LATEST_A_TERM * term, newer = at; slot < LATEST_A_TERM * (term + 1); slot++) {
        const earlier = latest[slot]!;
        latest[slot] = newer;
        if (earlier < 0) break;
        newer = earlier;
        if (votes[earlier] === 0) voted[count++] = earlier;
        votes[earlier]! += weights[term]!;
      }
    }
    const likely: number[] = [];
    for (let i = 0; i < count; i++) {
      const [earlier, other] = [voted[i]!, flashes[voted[i]!]!];
      if (votes[earlier]! < LEAST_SHARED * Math.min(weight, other.weight)) continue;
      if (article.time - other.article.time <= REACH_MS && isWanted(at, earlier)) likely.push(earlier);
    }
    for (const earlier of likely.sort((a, b) => votes[b]! - votes[a]!).slice(0, MOST_CANDIDATES)) take(at, earlier);
    for (let i = 0; i < count; i++) votes[voted[i]!] = 0;
  }
}
