import { Cell } from '../../../shared/examples';
import { DEFAULT_TAIL_BELOW, type LabelMetrics, type Metrics } from '../../../shared/models';
import type { Logits } from '../examples';

/** The chance that a label is right is σ(slope × (logit − cut) + offset). */
export type Calibration = Record<'slope' | 'offset', number>;

export interface Label {
  name: string;
  trainCount: number;
  /** The logit from which the label is suggested. */
  cut: number;
  calibration?: Calibration;
}

/** Adds the names that follow a model's own labels, as labels that it never suggests. */
export const withUnknown = (labels: Label[], names: string[]): Label[] =>
  names.map((name, i) => labels[i] ?? { name, trainCount: 0, cut: Infinity });

export const Z_95 = 1.959964;

type Interval = [number, number];

export function wilson(successes: number, trials: number): Interval {
  const z2 = Z_95 ** 2;
  const centre = (successes + z2 / 2) / (trials + z2);
  const half = (Z_95 * Math.sqrt((successes * (trials - successes)) / trials + z2 / 4)) / (trials + z2);
  return [Math.max(0, centre - half), Math.min(1, centre + half)];
}

function tally(label: number, cut: number, examples: { cells: Uint8Array }[], logits: Logits) {
  const counts = { hits: 0, misses: 0, alarms: 0, passes: 0 };
  examples.forEach(({ cells }, article) => {
    const suggested = logits[article]![label]! >= cut;
    if (cells[label] === Cell.positive) counts[suggested ? 'hits' : 'misses']++;
    else if (cells[label] === Cell.negative) counts[suggested ? 'alarms' : 'passes']++;
  });
  return counts;
}
export type Tally = ReturnType<typeof tally>;

/** The stories that have the tag, or were given it. */
export const trialsOf = ({ hits, misses, alarms }: Tally) => hits + misses + alarms;

const precisionOf = ({ hits, alarms }: Tally) => hits / (hits + alarms || 1);
const recallOf = ({ hits, misses }: Tally) => hits / (hits + misses);
export const f1Of = ({ hits, misses, alarms }: Tally) => (2 * hits) / (2 * hits + misses + alarms);
/** With no article known to lack a tag, a false alarm could not be seen, and precision would always read 100%. */
const seesAlarms = ({ alarms, passes }: Tally) => alarms + passes > 0;

export function labelMetrics({ name, trainCount }: Omit<Label, 'cut'>, counts: Tally): LabelMetrics {
  const { hits, misses, alarms } = counts;
  const support = hits + misses;
  const measured = support > 0 && seesAlarms(counts);
  return {
    name,
    trainCount,
    support,
    precision: measured ? precisionOf(counts) : null,
    recall: support > 0 ? recallOf(counts) : null,
    f1: measured ? f1Of(counts) : null,
    precisionInterval: measured && hits + alarms > 0 ? wilson(hits, hits + alarms) : null,
    recallInterval: support > 0 ? wilson(hits, support) : null,
    // F1 = 2J / (1 + J), where the Jaccard index J is a plain proportion.
    f1Interval: measured ? (wilson(hits, support + alarms).map((j) => (2 * j) / (1 + j)) as Interval) : null,
  };
}

function meanOf(figures: (number | null)[]): number | null {
  const measured = figures.filter((figure) => figure !== null);
  return measured.length > 0 ? measured.reduce((a, b) => a + b) / measured.length : null;
}

/** Only decided cells count. A label with no example stays out of the macro figures; its false alarms count in the micro. */
export function measure(
  labels: Label[],
  examples: { cells: Uint8Array }[],
  logits: Logits,
  tailBelow = DEFAULT_TAIL_BELOW,
): Metrics {
  const tallies = labels.map(({ cut }, label) => tally(label, cut, examples, logits));
  const rows = labels.map((label, i) => labelMetrics(label, tallies[i]!));
  const sum = (count: keyof Tally) => tallies.filter(seesAlarms).reduce((total, counts) => total + counts[count], 0);
  const pooled = { hits: sum('hits'), misses: sum('misses'), alarms: sum('alarms'), passes: sum('passes') };
  const micro = (figure: (counts: Tally) => number) => (pooled.hits + pooled.misses > 0 ? figure(pooled) : null);
  return {
    articles: examples.length,
    tailBelow,
    microPrecision: micro(precisionOf),
    microRecall: micro(recallOf),
    microF1: micro(f1Of),
    macroPrecision: meanOf(rows.map(({ precision }) => precision)),
    macroRecall: meanOf(rows.map(({ recall }) => recall)),
    macroF1: meanOf(rows.map(({ f1 }) => f1)),
    tailMacroF1: meanOf(rows.filter(({ trainCount }) => trainCount < tailBelow).map(({ f1 }) => f1)),
    labels: rows,
  };
}
