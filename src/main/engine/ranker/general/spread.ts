// A score means little until it is set against what the library's other news gets for the same tag.
import type { Sheet } from './profiles';

/** In a library with little news, scores are taken to spread this much, as if on this many articles. */
const ASSUMED = { deviation: 0.08, articles: 10 };
const LEAST_DEVIATION = 0.004;
const BOUNDS = { lowest: -3, highest: 16 };

/** Each tag's mean and standard deviation over its rows, one after the other. */
export function spreadOf(sheet: Sheet, rowsByLabel: number[][]): Float32Array {
  const labels = rowsByLabel.length;
  const spread = new Float32Array(2 * labels);
  rowsByLabel.forEach((rows, label) => {
    let [sum, squares] = [0, 0];
    for (let i = 0; i < rows.length; i++) {
      const value = sheet[rows[i]! * labels + label]!;
      sum += value;
      squares += value * value;
    }
    const mean = sum / (rows.length + 1);
    const variance =
      (squares - sum * mean + ASSUMED.articles * ASSUMED.deviation ** 2) / (rows.length + ASSUMED.articles);
    spread.set([mean, Math.sqrt(variance) + LEAST_DEVIATION], 2 * label);
  });
  return spread;
}

export function standardScores(sheet: Sheet, spread: Float32Array): Sheet {
  const scores = new Float32Array(sheet.length);
  for (let cell = 0, at = 0; cell < sheet.length; cell++, at = (at + 2) % spread.length)
    scores[cell] = Math.max(BOUNDS.lowest, Math.min(BOUNDS.highest, (sheet[cell]! - spread[at]!) / spread[at + 1]!));
  return scores;
}
