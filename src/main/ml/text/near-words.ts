import type { Text } from '../../../shared/examples';
import { DIMENSIONS, wordVectors } from './word-vectors';

/** One word of a topic, with the words of either language that may stand for it, nearest first. */
export interface Clue {
  weight: number;
  words: { word: string; nearness: number }[];
}

const MOST_CLUES = 8;
const LEAST_NEARNESS = 0.55;

export function similarity(one: Float32Array, other: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < DIMENSIONS; i++) sum += one[i]! * other[i]!;
  return sum;
}

/** So many in each language, since a word's nearest are all in its own. */
function findNearest(word: number, count: number): Clue['words'] {
  const vector = wordVectors().add(new Float32Array(DIMENSIONS), word, 1);
  const { words, bytes, scales } = wordVectors().stored;
  const near: Clue['words'] = [];
  for (let id = 0; id < words.length; id++) {
    let sum = 0;
    for (let i = 0, at = id * DIMENSIONS; i < DIMENSIONS; i++, at++) sum += vector[i]! * bytes[at]!;
    if (sum * scales[id]! >= LEAST_NEARNESS) near.push({ word: words[id]!, nearness: sum * scales[id]! });
  }
  near.sort((a, b) => b.nearness - a.nearness);
  const kept = [true, false].flatMap((isChinese) =>
    near.filter(({ word }) => /\p{Script=Han}/u.test(word) === isChinese).slice(0, count),
  );
  return near.filter((one) => kept.includes(one));
}

const known = new Map<string, Clue['words']>();

/** Each takes a pass over all the vectors, so it is kept. */
function nearest(word: number, count: number): Clue['words'] {
  const key = `${word} ${count}`;
  return known.get(key) ?? known.set(key, findNearest(word, count)).get(key)!;
}

/** For the words that say most about a text. A short topic needs more words for each than an article does. */
export function nearWords(text: Text, isTopic: boolean): Clue[] {
  const vectors = wordVectors();
  const { title, body } = vectors.wordsOf(text);
  const weights = new Map<number, number>();
  for (const id of [...title, ...title, ...body]) weights.set(id, (weights.get(id) ?? 0) + 1);
  return [...weights]
    .map(([id, count]) => ({ id, weight: (1 + Math.log(count)) * vectors.stored.weights[id]! }))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MOST_CLUES)
    .map(({ id, weight }) => ({
      weight,
      words: nearest(id, isTopic ? 6 : 2),
    }));
}
