import type { Text } from '../../../shared/examples';
import { DIMENSIONS, wordVectors } from './word-vectors';

/** One word of a topic, with the words of either language that may stand for it, nearest first. */
export interface Clue {
  weight: number;
  words: { word: string; nearness: number }[];
}

const MOST_CLUES = 8;
const LEAST_NEARNESS = 0.55;
/** Words that weigh less, such as "their" and 这个, are in every text and say nothing of a topic. */
const LEAST_WEIGHT = 0.75;

export function similarity(one: Float32Array, other: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < DIMENSIONS; i++) sum += one[i]! * other[i]!;
  return sum;
}

/** The first numbers of a vector hold most of its length, and so rule most words out. */
const HEAD = 48;
let tails: Float32Array | undefined;

/** Of two words' bytes. Four sums run side by side. */
function dot(bytes: Int8Array, one: number, other: number, from: number, to: number): number {
  let [a, b, c, d] = [0, 0, 0, 0];
  for (let i = one * DIMENSIONS + from, j = other * DIMENSIONS + from, end = i + to - from; i < end; i += 4, j += 4) {
    a += bytes[i]! * bytes[j]!;
    b += bytes[i + 1]! * bytes[j + 1]!;
    c += bytes[i + 2]! * bytes[j + 2]!;
    d += bytes[i + 3]! * bytes[j + 3]!;
  }
  return a + b + c + d;
}

/** So many in each language, since a word's nearest are all in its own. */
function findNearest(word: number, count: number): Clue['words'] {
  const { words, weights, bytes, scales } = wordVectors().stored;
  tails ??= scales.map((scale, id) => Math.sqrt(Math.max(0, 1 - scale ** 2 * dot(bytes, id, id, 0, HEAD))));
  const near: Clue['words'] = [];
  for (let id = 0; id < words.length; id++) {
    const scale = scales[word]! * scales[id]!;
    const head = scale * dot(bytes, word, id, 0, HEAD);
    if (head + tails[word]! * tails[id]! < LEAST_NEARNESS) continue;
    const nearness = head + scale * dot(bytes, word, id, HEAD, DIMENSIONS);
    if (nearness >= LEAST_NEARNESS && weights[id]! >= LEAST_WEIGHT) near.push({ word: words[id]!, nearness });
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
    .filter(([id]) => vectors.stored.weights[id]! >= LEAST_WEIGHT)
    .map(([id, count]) => ({ id, weight: (1 + Math.log(count)) * vectors.stored.weights[id]! }))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MOST_CLUES)
    .map(({ id, weight }) => ({
      weight,
      words: nearest(id, isTopic ? 6 : 2),
    }));
}
