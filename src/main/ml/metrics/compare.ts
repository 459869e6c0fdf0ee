import { Cell } from '../../../shared/examples';
import type { Comparison, Difference } from '../../../shared/quality';
import { seededRandom } from '../../../shared/random';
import type { Logits } from '../examples';

const RESAMPLES = 1000;
const [HIT, MISS, ALARM, OUTCOMES] = [0, 1, 2, 3];

/** For each article, its hits, misses and false alarms, as places in a table of counts. */
const outcomesOf = (examples: { cells: Uint8Array }[], margins: Logits) =>
  examples.map(({ cells }, article) =>
    [...cells].flatMap((cell, label) => {
      const suggested = margins[article]![label]! >= 0;
      if (cell === Cell.positive) return OUTCOMES * label + (suggested ? HIT : MISS);
      return cell === Cell.negative && suggested ? OUTCOMES * label + ALARM : [];
    }),
  );

export const mean = (values: number[]) => values.reduce((a, b) => a + b, 0) / values.length;

/** Micro, macro and tail F1, and then each label's. NaN where the articles have no example. */
function scoresOf(outcomes: number[][], articles: number[], isTail: boolean[]): number[] {
  const counts = new Float64Array(OUTCOMES * isTail.length);
  for (const article of articles) for (const place of outcomes[article]!) counts[place]!++;
  const f1 = (count: (outcome: number) => number) =>
    count(HIT) + count(MISS) > 0 ? (2 * count(HIT)) / (2 * count(HIT) + count(MISS) + count(ALARM)) : NaN;
  const byLabel = isTail.map((_, label) => f1((outcome) => counts[OUTCOMES * label + outcome]!));
  return [
    f1((outcome) => isTail.reduce((sum, _, label) => sum + counts[OUTCOMES * label + outcome]!, 0)),
    mean(byLabel.filter(Number.isFinite)),
    mean(byLabel.filter((score, label) => isTail[label] && Number.isFinite(score))),
    ...byLabel,
  ];
}

/** Two models' F1 on the same articles, with intervals from resampling those articles for both alike. */
export function compare(
  labels: { name: string; isTail: boolean }[],
  examples: { cells: Uint8Array }[],
  margins: [Logits, Logits],
): Comparison {
  const random = seededRandom(1);
  const isTail = labels.map((label) => label.isTail);
  const outcomes = margins.map((own) => outcomesOf(examples, own));
  const scoresOn = (articles: number[]) =>
    outcomes.map((own) => scoresOf(own, articles, isTail)) as [number[], number[]];
  const [first, second] = scoresOn([...examples.keys()]);
  const resamples = Array.from({ length: RESAMPLES }, () =>
    scoresOn(examples.map(() => Math.floor(random() * examples.length))),
  );

  const [microF1, macroF1, tailMacroF1, ...byLabel] = first.map((score, i): Difference => {
    if (Number.isNaN(score)) return { first: null, second: null, interval: null };
    const differences = Float64Array.from(resamples, ([a, b]) => a[i]! - b[i]!)
      .filter(Number.isFinite)
      .sort();
    const at = (share: number) => differences[Math.round(share * (differences.length - 1))]!;
    return { first: score, second: second[i]!, interval: [at(0.025), at(0.975)] };
  }) as [Difference, Difference, Difference, ...Difference[]];
  const supportOf = (label: number) => examples.filter(({ cells }) => cells[label] === Cell.positive).length;
  return {
    articles: examples.length,
    microF1,
    macroF1,
    tailMacroF1,
    labels: labels.map(({ name }, label) => ({ name, support: supportOf(label), ...byLabel[label]! })),
  };
}
