import { Cell } from '../../../shared/examples';
import type { Calibration, Label } from '../metrics/measure';
import type { ScoredExamples } from '../examples';
import { squashed } from './squashed';

/** Only scores from about the threshold up are ever shown, so only they shape the curve. */
const FROM_MARGIN = -0.5;
/** With little evidence the curve stays near σ(margin). */
const START = [1, 0, 0];
const STIFFNESS = 4;
const ROUNDS = 90;
const LEAST_SLOPE = 0.1;

const dot = (a: number[], b: number[]) => a[0]! * b[0]! + a[1]! * b[1]! + a[2]! * b[2]!;

/** A logistic regression of the truth on the margin and the label's rarity, by Newton steps on one weight at a time. */
export function calibrate({ examples, logits }: ScoredExamples, labels: Label[], completeness = 1): Calibration[] {
  const logCounts = labels.map(({ trainCount }) => Math.log(1 + trainCount));
  const cuts = labels.map(({ cut }) => cut);
  const cases: Record<'margin' | 'label' | 'truth', number>[] = [];
  examples.forEach(({ cells }, article) => {
    const row = logits[article]!;
    for (let label = 0; label < cuts.length; label++) {
      const margin = row[label]! - cuts[label]!;
      if (margin >= FROM_MARGIN && cells[label] !== Cell.undecided)
        cases.push({ margin, label, truth: Number(cells[label] === Cell.positive) });
    }
  });
  const usual = cases.reduce((sum, { label }) => sum + logCounts[label]!, 0) / (cases.length || 1);
  const rarities = logCounts.map((logCount) => usual - logCount);
  const features = cases.map(({ margin, label }) => [margin, 1, rarities[label]!]);

  const weights = [...START];
  for (let step = 0; step < ROUNDS; step++) {
    const k = step % weights.length;
    let [slope, curvature] = [STIFFNESS * (weights[k]! - START[k]!), STIFFNESS];
    features.forEach((x, i) => {
      const p = squashed(dot(weights, x));
      // A true tag is on record only with the chance `completeness`.
      const truth = cases[i]!.truth || (p * (1 - completeness)) / (1 - p * completeness || 1);
      slope += (p - truth) * x[k]!;
      curvature += p * (1 - p) * x[k]! ** 2;
    });
    weights[k]! -= Math.max(-0.5, Math.min(0.5, slope / curvature));
  }
  return rarities.map((rarity) => ({
    slope: Math.max(LEAST_SLOPE, weights[0]!),
    offset: weights[1]! + weights[2]! * rarity,
  }));
}
