import { squashed } from '../../../ml/learn/squashed';

/** A cut stays within these chances, and near the usual one until there are this many stories to judge by. */
const CHANCE = { least: 0.18, usual: 0.28, most: 0.45 };
/** A little shyness costs hardly any F1, and spares the analyst many wrong suggestions. */
const SHYNESS = 1.15;
const STORIES_FOR_HALF = 100;

/**
 * A tag's F1 is highest when it is suggested from a chance of half that F1. The chances of the library's own news say
 * what F1 to expect, with no decision needed.
 */
export function cutsFor(logits: Float32Array[], labels: number): number[] {
  return Array.from({ length: labels }, (_, label) => {
    const chances = Float32Array.from(logits, (row) => squashed(row[label]!))
      .sort()
      .reverse();
    const expected = chances.reduce((a, b) => a + b, 0);
    let [hits, best] = [0, 0];
    chances.forEach((chance, place) => (best = Math.max(best, (hits += chance) / (place + 1 + expected))));
    const own = Math.max(CHANCE.least, Math.min(CHANCE.most, SHYNESS * best));
    const chance = CHANCE.usual + ((own - CHANCE.usual) * logits.length) / (logits.length + STORIES_FOR_HALF);
    return Math.log(chance / (1 - chance));
  });
}
