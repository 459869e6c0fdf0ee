import { Cell } from '../../../shared/examples';
import type { Logits, ScoredExamples } from '../examples';

// Cuts are tried on a grid of logits, from -8 to 8.
const STEP = 0.05;
const ZERO = 160;
const POINTS = 2 * ZERO + 1;
/** A score this near a cut counts in part, so that one article cannot decide it. */
const BLUR = 0.2;
/** The F1 that a move of one logit must gain. With little evidence, cuts stay where they start. */
const COST_OF_MOVING = 0.002;
/** With this many held-out examples, a label's own best cut counts as much as the shared one. */
const EXAMPLES_FOR_HALF = 30;
/**
 * A small held-out set has hardly any of the rarest labels, so it says little about the line's slope. The slope leaves
 * its usual value only as far as there are held-out examples to bear that out.
 */
const SLOPE = { usual: 0.15, stiffness: 1000 };

const SHARE_PASSING = Float64Array.from(
  { length: 2 * POINTS },
  (_, i) => 1 / (1 + Math.exp(((POINTS - i) * STEP) / BLUR)),
);

const pointOf = (logit: number) => Math.max(0, Math.min(POINTS - 1, Math.round(logit / STEP) + ZERO));

export const aboveCuts = (logits: Logits, cuts: ArrayLike<number>): Logits =>
  logits.map((row) => row.map((logit, label) => logit - cuts[label]!));

type Bins = Record<'positives' | 'negatives', Float64Array>;

/** For each label, how many scores lie at each point of the grid. Weak negatives count. */
function binsOf({ examples, logits }: ScoredExamples, labels: number): Bins[] {
  const bins = Array.from({ length: labels }, () => ({
    positives: new Float64Array(POINTS),
    negatives: new Float64Array(POINTS),
  }));
  examples.forEach(({ cells }, article) => {
    const row = logits[article]!;
    for (let label = 0; label < labels; label++) {
      if (cells[label] === Cell.positive) bins[label]!.positives[pointOf(row[label]!)]!++;
      else if (cells[label] !== Cell.undecided) bins[label]!.negatives[pointOf(row[label]!)]!++;
    }
  });
  return bins;
}

/** For each cut of the grid, how many of the scores pass it. */
function passing(bins: Float64Array): Float64Array {
  const passed = new Float64Array(POINTS);
  bins.forEach((count, bin) => {
    if (count > 0) for (let cut = 0; cut < POINTS; cut++) passed[cut]! += count * SHARE_PASSING[bin - cut + POINTS]!;
  });
  return passed;
}

/** Where tags are missing from the archive, the counts are those expected if none were. */
function curveOf({ positives, negatives }: Bins, completeness: number) {
  const [hits, alarms] = [passing(positives), passing(negatives)];
  return {
    // With no negative, the lowest cut would always look best.
    support: negatives.some(Boolean) ? positives.reduce((a, b) => a + b) / completeness : 0,
    hits: hits.map((count, cut) => Math.min(count / completeness, count + alarms[cut]!)),
    alarms: alarms.map((count, cut) => Math.max(0, count - hits[cut]! * (1 / completeness - 1))),
  };
}
type Curve = ReturnType<typeof curveOf>;

const f1 = (hits: number, alarms: number, support: number) => (2 * hits) / (hits + alarms + support);

/** The mean of micro-F1 and macro-F1, with each label cut at its point. */
function overallF1(curves: Curve[], points: number[]): number {
  const sum = { hits: 0, alarms: 0, support: 0, f1: 0, labels: 0 };
  curves.forEach(({ support, hits, alarms }, label) => {
    const point = points[label]!;
    sum.alarms += alarms[point]!;
    if (support === 0) return;
    sum.hits += hits[point]!;
    sum.support += support;
    sum.f1 += f1(hits[point]!, alarms[point]!, support);
    sum.labels++;
  });
  return sum.labels === 0 ? 0 : (f1(sum.hits, sum.alarms, sum.support) + sum.f1 / sum.labels) / 2;
}

/** Models are shyer of rare labels, so the shared cut is a line that falls with the logarithm of rarity. */
function sharedPoints(curves: Curve[], trainCounts: number[]): number[] {
  const most = Math.max(1, ...trainCounts);
  const rarities = trainCounts.map((count) => Math.log(most / (count || 1)));
  const examples = curves.reduce((sum, { support }) => sum + support, 0);
  let best = { worth: -Infinity, points: [] as number[] };
  for (let slope = 0; slope <= 0.5; slope += STEP) {
    const costOfSlope = examples && (SLOPE.stiffness * (slope - SLOPE.usual) ** 2) / examples;
    for (let level = -4; level <= 3; level += STEP) {
      const points = rarities.map((rarity) => pointOf(level - slope * rarity));
      const worth = overallF1(curves, points) - COST_OF_MOVING * Math.abs(level) - costOfSlope;
      if (worth > best.worth) best = { worth, points };
    }
  }
  return best.points;
}

/** Each label's best cut on held-out scores, pulled toward a shared one as far as the label lacks examples. */
export function chooseCuts(heldOut: ScoredExamples, trainCounts: number[], completeness = 1): number[] {
  const curves = binsOf(heldOut, trainCounts.length).map((bins) => curveOf(bins, completeness));
  return sharedPoints(curves, trainCounts).map((shared, label) => {
    const { support, hits, alarms } = curves[label]!;
    const worth = (point: number) =>
      f1(hits[point]!, alarms[point]!, support) - COST_OF_MOVING * STEP * Math.abs(point - shared);
    let own = shared;
    for (let point = 0; support > 0 && point < POINTS; point++) if (worth(point) > worth(own)) own = point;
    return (shared + (support / (support + EXAMPLES_FOR_HALF)) * (own - shared) - ZERO) * STEP;
  });
}
