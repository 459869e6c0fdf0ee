// A profile sums some articles for each tag, and scores any article by its likeness to that sum.
import { dotProducts } from '../../../ml/simd/product';
import { FULL, addProduct, columnOf, entryOf, largest, stepsOf, transposed } from '../../../ml/sparse';
import { DIMENSIONS, toUnitLength } from '../../../ml/text/word-vectors';
import { floatsIn, sparseRowsIn, storedLists } from '../../kinds/stored-list';
import { addScaled, dot } from '../../nn/layers/vectors';
import type { Arrays } from '../../nn/training/arrays';
import type { Readings } from './readings';
import { meaningAt } from './spaces';

/** A number for each article and tag, article by article. */
export type Sheet = Float32Array;

export interface Member {
  row: number;
  weight: number;
}

export interface Profile {
  /** `usual` are the rows of the library's everyday news. A member is scored as if it had been left out. */
  learn(
    readings: Readings,
    members: Member[][],
    facts: { usual: number[]; terms: number },
  ): { arrays: Arrays; sheet: Sheet };
  score(arrays: Arrays, readings: Readings, labels: number): Sheet;
}

const MOST_TERMS = 2000;

export function termProducts(arrays: Arrays, vectors: Int32Array[], labels: number): Sheet {
  const [byTerm, sheet] = [sparseRowsIn(arrays), new Float32Array(vectors.length * labels)];
  vectors.forEach((vector, row) =>
    addProduct(sheet.subarray(row * labels, (row + 1) * labels), vector, byTerm, 1 / FULL),
  );
  return sheet;
}

function addTerms(sums: Float32Array, vector: Int32Array, weight: number, met?: number[]): void {
  for (let i = 0; i < vector.length; i++) {
    const term = columnOf(vector[i]!);
    const value = (weight * stepsOf(vector[i]!)) / FULL;
    if (met && value > 0 && sums[term] === 0) met.push(term);
    sums[term]! += value;
  }
}

/** `weigh` is given a term's sum over the members, their weight in all, and the term's mean in the everyday news. */
function termProfile(view: 'terms' | 'present', weigh: (sum: number, total: number, usual: number) => number): Profile {
  const score: Profile['score'] = (arrays, readings, labels) => termProducts(arrays, readings[view], labels);
  return {
    score,
    learn(readings, members, { usual, terms }) {
      const vectors = readings[view];
      const [means, sums] = [new Float32Array(terms), new Float32Array(terms)];
      for (const row of usual) addTerms(means, vectors[row]!, 1 / (usual.length + 10));
      const leftOut: [number, number][] = [];

      const rows = members.map((own, label) => {
        const met: number[] = [];
        for (const { row, weight } of own) addTerms(sums, vectors[row]!, weight, met);
        const total = own.reduce((sum, { weight }) => sum + weight, 0);
        const weights = met.map((term) => weigh(sums[term]!, total, means[term]!));
        const squares = weights.reduce((sum, weight) => sum + weight * weight, 0);
        for (const { row, weight } of own) {
          const vector = vectors[row]!;
          let [product, rest] = [0, squares];
          for (let i = 0; total - weight > 1e-3 && i < vector.length; i++) {
            const term = columnOf(vector[i]!);
            const value = stepsOf(vector[i]!) / FULL;
            const without = weigh(sums[term]! - weight * value, total - weight, means[term]!);
            product += value * without;
            rest += without ** 2 - weigh(sums[term]!, total, means[term]!) ** 2;
          }
          leftOut.push([row * members.length + label, product / Math.sqrt(Math.max(rest, 0.1 * squares) || 1)]);
        }
        const entries = met.map((term, i) => entryOf(term, (FULL * weights[i]!) / Math.sqrt(squares || 1)));
        for (const term of met) sums[term] = 0;
        return largest(new Int32Array(entries.filter((entry) => stepsOf(entry) > 0)), MOST_TERMS);
      });
      const arrays = storedLists({ ...transposed(rows, terms) });
      const sheet = score(arrays, readings, members.length);
      for (const [cell, value] of leftOut) sheet[cell] = value;
      return { arrays, sheet };
    },
  };
}

/** What the members have more of than the everyday news. */
export const byTerms = termProfile('terms', (sum, total, usual) => Math.max(0, sum - total * usual));

/** The terms that most of the members have, and little else does. */
export const byKeywords = termProfile('present', (sum, total, usual) =>
  sum < 1.5 ? 0 : sum * Math.sqrt(sum) * Math.max(0, Math.log(sum / total / (usual + 0.002))),
);

export function byMeaning(view: 'centred' | 'white'): Profile {
  const score: Profile['score'] = (arrays, readings, labels) =>
    dotProducts(readings[view], floatsIn(arrays, 'means', labels * DIMENSIONS), DIMENSIONS);
  return {
    score,
    learn(readings, members) {
      const sums = new Float32Array(members.length * DIMENSIONS);
      const leftOut = members.flatMap((own, label) => {
        const sum = meaningAt(sums, label);
        for (const { row, weight } of own) addScaled(sum, meaningAt(readings[view], row), weight);
        const squares = dot(sum, sum);
        const scores = own.map(({ row, weight }): [number, number] => {
          const vector = meaningAt(readings[view], row);
          const [whole, self] = [dot(sum, vector), weight * dot(vector, vector)];
          const length = Math.sqrt(Math.max(1e-3, squares - 2 * weight * whole + weight * self));
          return [row * members.length + label, (whole - self) / length];
        });
        toUnitLength(sum);
        return scores;
      });
      const arrays = storedLists({ means: sums });
      const sheet = score(arrays, readings, members.length);
      for (const [cell, value] of leftOut) sheet[cell] = value;
      return { arrays, sheet };
    },
  };
}
