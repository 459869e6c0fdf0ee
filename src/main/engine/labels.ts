// A fit's thresholds and confidences.
import { Cell, countCells, type Dataset } from '../../shared/examples';
import type { TokenizedExample } from '../ml/examples';
import { calibrate } from '../ml/learn/calibration';
import { chooseCuts } from '../ml/learn/thresholds';
import type { Label } from '../ml/metrics/measure';
import type { Fit } from './kinds/kind';

/** A fine-tuned model keeps its parent's confidences, unless it has this many held-out articles to set new ones by. */
const ENOUGH_TO_RECALIBRATE = 200;

/** `old` has the parent's entry for each label that it has. */
export function labelsOf(
  dataset: Dataset,
  old: (Omit<Label, 'name'> | undefined)[],
  { heldOut, completeness, cuts: own }: Pick<Fit, 'heldOut' | 'completeness' | 'cuts'>,
  { calibrated, exclusive }: { calibrated?: boolean; exclusive: boolean },
): Label[] {
  const counts = countCells(dataset.train, dataset.labels.length).map((count, label) =>
    Math.max(count, old[label]?.trainCount ?? 0),
  );
  // The parent's thresholds rest on more articles than a fine-tuning holds out.
  const ofNewLabels = (example: TokenizedExample) => ({
    ...example,
    cells: example.cells.map((cell, label) => (old[label] ? Cell.undecided : cell)),
  });
  const cuts =
    own ??
    chooseCuts(
      old.length > 0 ? { ...heldOut, examples: heldOut.examples.map(ofNewLabels) } : heldOut,
      counts,
      completeness,
    );
  const labels = dataset.labels.map((name, i) => ({
    name,
    trainCount: counts[i]!,
    // An exclusive model's scores are leads over the runner-up.
    cut: exclusive ? 0 : (old[i]?.cut ?? cuts[i]!),
  }));
  if (!calibrated) return labels;
  const curves = calibrate(heldOut, labels, completeness);
  const kept = heldOut.examples.length < ENOUGH_TO_RECALIBRATE ? old : [];
  return labels.map((label, i) => ({ ...label, calibration: kept[i]?.calibration ?? curves[i]! }));
}
