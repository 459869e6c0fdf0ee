import { shuffled, type Random } from '../../../shared/random';
import type { SparseVector } from '../text/tf-idf';

const TOLERANCE = 0.1;
const CLEAR_BY = 0.05;
const MOST_PASSES = 30;
const MOST_ROUNDS = 4;

export interface SvmProblem {
  /** In random order. */
  vectors: SparseVector[];
  /** Each vector's side and weight: its cost for a positive, minus that for a negative, and 0 to leave it out. */
  costs: Float32Array;
  terms: number;
  /** Weights to stay near, instead of zero. Their bias is kept, since a few examples would swing it. */
  prior?: Float32Array;
}

/** The same vectors in one block of memory, so that a pass reads it in order. */
export function sideBySide(vectors: SparseVector[]): SparseVector[] {
  const size = vectors.reduce((sum, { indices }) => sum + indices.length, 0);
  const [indices, values] = [new Int32Array(size), new Float32Array(size)];
  let end = 0;
  return vectors.map((vector) => {
    const start = end;
    end += vector.indices.length;
    indices.set(vector.indices, start);
    values.set(vector.values, start);
    return { indices: indices.subarray(start, end), values: values.subarray(start, end) };
  });
}

export function marginOf(weights: Float32Array, { indices, values }: SparseVector): number {
  let margin = weights[weights.length - 1]!;
  for (let i = 0; i < indices.length; i++) margin += weights[indices[i]!]! * values[i]!;
  return margin;
}

function addTo(weights: Float32Array, { indices, values }: SparseVector, amount: number, biasRate: number): void {
  weights[weights.length - 1]! += amount * biasRate;
  for (let i = 0; i < indices.length; i++) weights[indices[i]!]! += amount * values[i]!;
}

/**
 * A linear SVM with squared hinge loss on unit vectors, by coordinate descent in the dual.
 * Returns the weights, with the bias last. `duals` is the starting point, and is left at the solution.
 */
export function trainSvm(
  { vectors, costs, terms, prior }: SvmProblem,
  duals: Float32Array,
  random: Random,
): Float32Array {
  const weights = prior?.slice() ?? new Float32Array(terms + 1);
  const biasRate = prior ? 0 : 1;
  const all: number[] = [];
  costs.forEach((cost, i) => cost !== 0 && all.push(i));
  let near = all.filter((i) => duals[i]! > 0);
  for (const i of near) addTo(weights, vectors[i]!, duals[i]! * Math.sign(costs[i]!), biasRate);

  /** Steps on each example, keeps in `near` those that are not clear of the margin, and says whether all were settled. */
  function pass(examples: number[]): boolean {
    let settled = true;
    near = [];
    for (const i of examples) {
      const side = Math.sign(costs[i]!);
      const ridge = 0.5 / Math.abs(costs[i]!);
      const slope = side * marginOf(weights, vectors[i]!) - 1 + ridge * duals[i]!;
      if (duals[i]! > 0 || slope < CLEAR_BY) near.push(i);
      if (duals[i] === 0 && slope >= 0) continue;
      if (Math.abs(slope) >= TOLERANCE) settled = false;
      // The curvature is 1 from the vector, 1 from the bias, and the ridge.
      const dual = Math.max(0, duals[i]! - slope / (1 + biasRate + ridge));
      addTo(weights, vectors[i]!, side * (dual - duals[i]!), biasRate);
      duals[i] = dual;
    }
    return settled;
  }

  // Few examples are near the margin. Passes over those do the work, and a pass over all looks for more.
  for (let round = 0; round < MOST_ROUNDS; round++) {
    for (let passes = 0; passes < MOST_PASSES && !pass(shuffled(near, random));) passes++;
    if (pass(all)) break;
  }
  return weights;
}
