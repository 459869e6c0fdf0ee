// One linear SVM for each label, solved sixteen at a time on every core.
import { availableParallelism } from 'node:os';
import { chunks } from '../../../shared/chunks';
import { Cell } from '../../../shared/examples';
import { seededRandom } from '../../../shared/random';
import { allocate, floatsAt, integersAt, scratch } from '../simd/arena';
import { runTasks } from '../simd/pool';
import { addProduct, columnOf, entryOf, largest, stepsOf, transposed, type SparseRows } from '../sparse';
import { STREAM } from './streams';
import { WEAK_WEIGHT } from './weak-negatives';

/** Mirrors kernels/svm.ts. */
const LANES = 16;
const WEIGHT_STEP = 1 / 256;
/** Smaller weights are most of the file and of the time to score, and change hardly a tag. */
const LEAST_WEIGHT = 0.02;
const MOST_WEIGHTS = 16_000_000;
const WORKING_BYTES = 130e6;
/** Where the bias is not learned: an article with nothing to go on does not get the tag. */
export const BIAS = -1;

export interface Svms {
  /** A row for each term, with a column for each label. */
  weights: SparseRows;
  biases: Float32Array;
}

export interface SvmProblem {
  articles: { vector: Int32Array; cells: Uint8Array; positives: number[] }[];
  /** More rows, which do not count toward the balance. */
  rejections?: { vector: Int32Array; cells: Uint8Array }[];
  labels: number;
  terms: number;
  cost: number;
  /** A positive weighs (articles / positives) to this power. */
  balance: number;
  seed: number;
  /** With a prior it never is, since a few examples would swing it. */
  learnsBias?: boolean;
  /** Weights to stay near, instead of zero: a row of terms for each label. */
  prior?: { rows: Int32Array[]; biases: Float32Array };
}

export function marginsOf({ weights, biases }: Svms, vector: Int32Array, margins: Float32Array): Float32Array {
  margins.set(biases);
  addProduct(margins, vector, weights, WEIGHT_STEP);
  return margins;
}

export const weightEntry = (term: number, weight: number) => entryOf(term, weight / WEIGHT_STEP);

function uploadRows(articles: { vector: Int32Array }[]): [number, number] {
  const size = articles.reduce((sum, { vector }) => sum + vector.length, 0);
  const pointers: [number, number] = [allocate(articles.length + 1), allocate(size)];
  const [starts, entries] = [integersAt(pointers[0], articles.length + 1), integersAt(pointers[1], size)];
  starts[0] = 0;
  articles.forEach(({ vector }, row) => {
    entries.set(vector, starts[row]);
    starts[row + 1] = starts[row]! + vector.length;
  });
  return pointers;
}

/** Each lane's weights that are large enough to keep. */
function rowsFrom(weights: Float32Array, lanes: number): Int32Array[] {
  const rows = Array.from({ length: LANES }, (): number[] => []);
  for (let at = 0; at < weights.length; at++)
    if (Math.abs(weights[at]!) >= LEAST_WEIGHT) rows[at & 15]!.push(weightEntry(at >> 4, weights[at]!));
  return rows.slice(0, lanes).map((row) => new Int32Array(row));
}

export function trainSvms({
  articles: counted,
  rejections = [],
  labels,
  terms,
  cost,
  balance,
  seed,
  learnsBias = false,
  prior,
}: SvmProblem): Svms {
  const articles = [...counted, ...rejections];
  const counts = new Int32Array(labels);
  for (const { positives } of counted) for (const label of positives) counts[label]!++;
  const biases = prior?.biases ?? new Float32Array(labels).fill(learnsBias ? 0 : BIAS);
  const lines = terms + 1;
  const before = prior && { weights: transposed(prior.rows, terms), biases };
  const startingMargins = before && articles.map(({ vector }) => marginsOf(before, vector, new Float32Array(labels)));
  // Labels that are about as common need about as many passes.
  const blocks = chunks(
    [...counts.keys()].sort((a, b) => counts[b]! - counts[a]!),
    LANES,
  );
  const size = articles.length * LANES;
  const fitting = Math.floor(WORKING_BYTES / (4 * (3 * size + lines * LANES)));
  const together = Math.max(2, Math.min(4 * availableParallelism(), blocks.length, fitting));
  const kernelSeed = seededRandom(seed, STREAM.svm)() * 2 ** 31;
  const byLabel: Int32Array[] = [];

  function describe(block: number[], costs: Float32Array, offsets: Float32Array): void {
    const byCell = new Float32Array(4 * LANES);
    block.forEach((label, lane) => {
      byCell[4 * lane + Cell.positive] = cost * (counted.length / (counts[label] || 1)) ** balance;
      byCell[4 * lane + Cell.negative] = -cost;
      byCell[4 * lane + Cell.weakNegative] = -cost * WEAK_WEIGHT;
    });
    costs.fill(0);
    offsets.fill(0);
    for (let row = 0; row < articles.length; row++) {
      const [{ cells }, margins] = [articles[row]!, startingMargins?.[row] ?? biases];
      for (let lane = 0; lane < block.length; lane++) {
        costs[row * LANES + lane] = byCell[4 * lane + cells[block[lane]!]!]!;
        offsets[row * LANES + lane] = margins[block[lane]!]!;
      }
    }
  }

  scratch(() => {
    const rows = uploadRows(articles);
    const room = [size, size, size, articles.length, lines * LANES].map((each) => allocate(together * each));
    const part = (which: number, task: number, each: number) => floatsAt(room[which]! + 4 * task * each, each);
    for (const wave of chunks(blocks, together)) {
      wave.forEach((block, task) => describe(block, part(0, task, size), part(1, task, size)));
      runTasks('svmTask', wave.length, [
        ...rows,
        articles.length,
        lines,
        Number(learnsBias && !prior),
        kernelSeed,
        ...room,
      ]);
      wave.forEach((block, task) => {
        const weights = part(4, task, lines * LANES);
        block.forEach((label, lane) => (biases[label]! += weights[terms * LANES + lane]!));
        block.forEach((label, lane) =>
          prior?.rows[label]!.forEach(
            (entry) => (weights[columnOf(entry) * LANES + lane]! += stepsOf(entry) * WEIGHT_STEP),
          ),
        );
        rowsFrom(weights.subarray(0, -LANES), block.length).forEach(
          (row, lane) => (byLabel[block[lane]!] = largest(row, Math.floor(MOST_WEIGHTS / labels))),
        );
      });
    }
  });
  return { weights: transposed(byLabel, terms), biases };
}
