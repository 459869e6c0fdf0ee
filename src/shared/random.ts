import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { mersenne } from 'pure-rand/generator/mersenne';

/** Draws from [0, 1). */
export type Random = () => number;

/** Each `stream` of a seed is independent, so that one use of chance does not shift another. */
export function seededRandom(seed: number, stream = 0): Random {
  const generator = mersenne((seed + Math.imul(stream, 0x9e3779b9)) | 0);
  return () => uniformFloat64(generator);
}

export function shuffled<T>(items: Iterable<T>, random: Random): T[] {
  const result = [...items];
  for (let last = result.length - 1; last > 0; last--) {
    const other = Math.floor(random() * (last + 1));
    const item = result[last]!;
    result[last] = result[other]!;
    result[other] = item;
  }
  return result;
}
