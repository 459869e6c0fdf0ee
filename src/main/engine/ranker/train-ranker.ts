import * as tf from '@tensorflow/tfjs';
import { Cell } from '../../../shared/examples';
import type { Random } from '../../../shared/random';
import { WEAK_WEIGHT } from '../../ml/learn/weak-negatives';
import { adam, correctedRate, mapSlot } from '../nn/ops/adam';
import { HIDDEN, standardise, type Ranker } from './ranker';

const BATCH = 1024;
const STEPS = { least: 60, most: 600, aBatch: 36 };
const RATE = 0.015;
/** Of a Gaussian prior on each weight. It holds a ranker with few cases near the sources' own weights. */
const STIFFNESS = 30;
/** Most candidates are plainly wrong. One in this many of those is learned from, at this many times the weight. */
const PLAINLY_WRONG = { below: -3.5, oneIn: 4 };

/** Rows of `width` clues, each with what is known of its tag on its article. */
export interface Cases {
  rows: Float32Array;
  width: number;
  cells: Uint8Array;
  /** Where some rows count for more than others. */
  weights?: Float32Array;
}

function spreadOf({ rows, width, cells }: Cases, clues: number) {
  const [sums, squares] = [new Float64Array(clues), new Float64Array(clues)];
  for (let from = 0; from < rows.length; from += width) {
    for (let clue = 0; clue < clues; clue++) {
      sums[clue]! += rows[from + clue]!;
      squares[clue]! += rows[from + clue]! ** 2;
    }
  }
  const means = sums.map((sum) => sum / (cells.length || 1));
  const variances = squares.map((sum, clue) => sum / (cells.length || 1) - means[clue]! ** 2);
  return {
    means: Float32Array.from(means),
    scales: Float32Array.from(variances, (variance) => (variance > 1e-6 ? variance ** -0.5 : 0)),
  };
}

/** Learns from the first clues of each row, as many as there are priors. */
export async function trainRanker(
  cases: Cases,
  priors: Float32Array,
  random: Random,
  { stiffness = STIFFNESS, mostSteps = STEPS.most } = {},
): Promise<Ranker> {
  const { rows, width, cells } = cases;
  const fixed = { priors, ...spreadOf(cases, priors.length) };
  const size = priors.length + 1;
  const inputs = new Float32Array(size);
  const thins = cells.length > BATCH * STEPS.least;
  const chosen: { row: number; weight: number }[] = [];
  cells.forEach((cell, row) => {
    if (cell === Cell.undecided) return;
    const isPlain =
      thins && cell !== Cell.positive && standardise(fixed, rows, row * width, inputs) < PLAINLY_WRONG.below;
    if (isPlain && random() * PLAINLY_WRONG.oneIn >= 1) return;
    const weight = cases.weights?.[row] ?? (cell === Cell.weakNegative ? WEAK_WEIGHT : 1);
    chosen.push({ row, weight: weight * (isPlain ? PLAINLY_WRONG.oneIn : 1) });
  });
  for (let last = chosen.length - 1; last > 0; last--) {
    const other = Math.floor(random() * (last + 1));
    [chosen[last], chosen[other]] = [chosen[other]!, chosen[last]!];
  }

  const count = Math.min(mostSteps, Math.ceil(chosen.length / BATCH));
  const each = Math.min(BATCH, Math.floor(chosen.length / (count || 1)));
  const batches = Array.from({ length: count }, (_, batch) => {
    const members = chosen.slice(batch * each, (batch + 1) * each);
    const [values, offsets] = [new Float32Array(each * size), new Float32Array(each)];
    members.forEach(({ row }, i) => (offsets[i] = standardise(fixed, rows, row * width, values.subarray(i * size))));
    const column = (own: ArrayLike<number>) => tf.tensor2d(Float32Array.from(own), [each, 1]);
    return {
      x: tf.tensor2d(values, [each, size]),
      offsets: column(offsets),
      truth: column(members.map(({ row }) => Number(cells[row] === Cell.positive))),
      weights: column(members.map(({ weight }) => weight / each)),
    };
  });

  const first = Float32Array.from({ length: HIDDEN * size }, () => (2 * random() - 1) * Math.sqrt(3 / size));
  const slots = [tf.zeros([size, 1]), tf.tensor2d(first, [HIDDEN, size]), tf.zeros([HIDDEN, 1])].map((value) =>
    mapSlot((part) => (part === 'value' ? value : tf.zerosLike(value))),
  );
  const steps = count && Math.max(STEPS.least, Math.min(mostSteps, STEPS.aBatch * count));
  const decay = stiffness / chosen.length;
  for (let step = 0; step < steps; step++) {
    const { x, offsets, truth, weights } = batches[step % count]!;
    const rate = correctedRate(RATE * (1 - step / steps), step + 1);
    const next = tf.tidy(() => {
      const [direct, hidden, output] = slots.map(({ value }) => value) as [tf.Tensor, tf.Tensor, tf.Tensor];
      const states = tf.relu(tf.matMul(x, hidden, false, true));
      const logits = tf.add(tf.add(tf.matMul(states, output), tf.matMul(x, direct)), offsets);
      // The gradients of cross-entropy, written out: the tape would double the number of operations.
      const errors = tf.mul(tf.sub(tf.sigmoid(logits), truth), weights);
      const gradients = [
        tf.matMul(x, errors, true),
        tf.mul(tf.matMul(tf.mul(tf.sign(states), errors), x, true), output),
        tf.matMul(states, errors, true),
      ];
      return slots.map((slot, i) => adam(slot, tf.add(gradients[i]!, tf.mul(slot.value, decay)), rate));
    });
    const kept = new Set(next.flatMap((slot) => Object.values(slot)));
    tf.dispose(slots.flatMap((slot) => Object.values(slot)).filter((tensor) => !kept.has(tensor)));
    slots.splice(0, slots.length, ...next);
  }
  const [direct, hidden, output] = await Promise.all(
    slots.map(async ({ value }) => (await value.data<'float32'>()).slice()),
  );
  tf.dispose([slots, batches]);
  return { ...fixed, direct: direct!, hidden: hidden!, output: output! };
}
