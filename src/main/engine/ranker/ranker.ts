// The ranker turns the clues for an article and a tag into log-odds. It has no weight of any tag's own, so what it
// learns on common tags carries over to rare ones. It learns a correction to the sources' own weights, which a small
// library leaves nearly as they are.
import { floatsIn, storedLists } from '../kinds/stored-list';
import type { Arrays } from '../nn/training/arrays';

export const HIDDEN = 32;
/** In standard deviations. A clue far outside what training saw must not swing the score. */
const MOST_DEVIATION = 6;

export interface Ranker {
  /** One for each clue. */
  priors: Float32Array;
  means: Float32Array;
  scales: Float32Array;
  /** Over the standardised clues and a constant 1: [inputs], [HIDDEN, inputs] and [HIDDEN]. */
  direct: Float32Array;
  hidden: Float32Array;
  output: Float32Array;
}

export const packRanker = (ranker: Ranker) => storedLists({ ...ranker });

export const rankerIn = (arrays: Arrays, clues: number): Ranker => ({
  priors: floatsIn(arrays, 'priors', clues),
  means: floatsIn(arrays, 'means', clues),
  scales: floatsIn(arrays, 'scales', clues),
  direct: floatsIn(arrays, 'direct', clues + 1),
  hidden: floatsIn(arrays, 'hidden', HIDDEN * (clues + 1)),
  output: floatsIn(arrays, 'output', HIDDEN),
});

/** Writes the row that starts at `from` into `inputs`, standardised, and returns its logit by the priors alone. */
export function standardise(
  { priors, means, scales }: Pick<Ranker, 'priors' | 'means' | 'scales'>,
  rows: Float32Array,
  from: number,
  inputs: Float32Array,
): number {
  let logit = 0;
  for (let clue = 0; clue < priors.length; clue++) {
    const value = rows[from + clue]!;
    logit += priors[clue]! * value;
    inputs[clue] = Math.max(-MOST_DEVIATION, Math.min(MOST_DEVIATION, (value - means[clue]!) * scales[clue]!));
  }
  inputs[priors.length] = 1;
  return logit;
}

/** A logit for each row of `width` clues. Plain arithmetic makes it the same in any batch and on any backend. */
export function rank(ranker: Ranker, rows: Float32Array, width: number): Float32Array {
  const { direct, hidden, output } = ranker;
  const inputs = new Float32Array(direct.length);
  const size = inputs.length;
  const logits = new Float32Array(rows.length / width);
  for (let row = 0; row < logits.length; row++) {
    let logit = standardise(ranker, rows, row * width, inputs);
    for (let i = 0; i < size; i++) logit += direct[i]! * inputs[i]!;
    // Four units at a time, so that each sum need not wait for its last addition.
    for (let unit = 0; unit < HIDDEN; unit += 4) {
      let a = 0;
      let b = 0;
      let c = 0;
      let d = 0;
      for (let i = 0, at = unit * size; i < size; i++, at++) {
        const input = inputs[i]!;
        a += hidden[at]! * input;
        b += hidden[at + size]! * input;
        c += hidden[at + 2 * size]! * input;
        d += hidden[at + 3 * size]! * input;
      }
      logit += output[unit]! * Math.max(0, a) + output[unit + 1]! * Math.max(0, b);
      logit += output[unit + 2]! * Math.max(0, c) + output[unit + 3]! * Math.max(0, d);
    }
    logits[row] = logit;
  }
  return logits;
}
