import { chunks } from '../../../../shared/chunks';
import { Cell } from '../../../../shared/examples';
import { shuffled, type Random } from '../../../../shared/random';
import type { Encoded } from './trainable';
import { WEAK_WEIGHT } from '../../../ml/learn/weak-negatives';

/** Lengths are rounded up to this, so that backends meet few distinct shapes. */
const STEP_MULTIPLE = 4;
/** Lengths are sorted within this many batches, which leaves room for chance. */
const BATCHES_A_POOL = 50;

export type EncodedExample<Article extends Encoded = Encoded> = Article & { cells: Uint8Array };

export interface TokenBatch {
  lengths: Int32Array;
  steps: number;
  /** The distinct words of the batch. */
  words: Int32Array;
  /** [articles × steps] positions in `words`. */
  positions: Int32Array;
}

export const byLength = <T extends Encoded>(articles: T[], size: number): T[][] =>
  chunks(
    articles.toSorted((a, b) => a.ids.length - b.ids.length),
    size,
  );

/** Batches of similar length, so that little work goes into padding, in random order. */
export const shuffledBatches = <T extends Encoded>(articles: T[], size: number, random: Random): T[][] =>
  shuffled(
    chunks(shuffled(articles, random), size * BATCHES_A_POOL).flatMap((pool) => byLength(pool, size)),
    random,
  );

export const stepsFor = (lengths: Int32Array) => Math.ceil(Math.max(...lengths) / STEP_MULTIPLE) * STEP_MULTIPLE;

/** By word. It is never cleared: an entry counts only if the batch has that word at that position. */
const positionOf: number[] = [];

export function tokenBatch(articles: Encoded[]): TokenBatch {
  const lengths = Int32Array.from(articles, ({ ids }) => ids.length);
  const steps = stepsFor(lengths);
  const words: number[] = [];
  const positions = new Int32Array(articles.length * steps);
  for (const [article, { ids }] of articles.entries()) {
    for (let step = 0; step < ids.length; step++) {
      const id = ids[step]!;
      while (positionOf.length <= id) positionOf.push(0);
      if (words[positionOf[id]!] !== id) positionOf[id] = words.push(id) - 1;
      positions[article * steps + step] = positionOf[id]!;
    }
  }
  return { lengths, steps, words: new Int32Array(words), positions };
}

/** How much each cell counts as a positive, and as a negative. */
export function targetsOf(examples: { cells: Uint8Array }[]): Record<'positive' | 'negative', Float32Array> {
  const labels = examples[0]!.cells.length;
  const positive = new Float32Array(examples.length * labels);
  const negative = new Float32Array(examples.length * labels);
  examples.forEach(({ cells }, article) =>
    cells.forEach((cell, label) => {
      if (cell === Cell.positive) positive[article * labels + label] = 1;
      else if (cell !== Cell.undecided) negative[article * labels + label] = cell === Cell.negative ? 1 : WEAK_WEIGHT;
    }),
  );
  return { positive, negative };
}
