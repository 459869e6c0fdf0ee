import { Cell, countCells, type Dataset, type Example } from '../../shared/examples';
import type { Settings } from '../../shared/models';
import type { ArticleMetrics } from '../../shared/quality';
import { testScoresOf, writeHeldOut } from '../ml/metrics/kept-scores';
import { measureByArticle } from '../ml/metrics/by-article';
import { measure, withUnknown, type Label } from '../ml/metrics/measure';
import { writeModel, type Manifest } from './model-file';
import { sharedArrays } from './kinds/shared-form';
import { isExclusive } from './kinds/exclusive';
import type { TokenizedExample } from '../ml/examples';
import type { Fit, StoredArray } from './kinds/kind';
import { kindEntry } from './kinds/registry';
import { writeSnapshot } from '../ml/snapshot';
import { scoreTokens } from './tagger';
import { calibrate } from '../ml/learn/calibration';
import { aboveCuts, chooseCuts } from '../ml/learn/thresholds';

/** A fine-tuned model keeps its parent's confidences, unless it has this many held-out articles to set new ones by. */
const ENOUGH_TO_RECALIBRATE = 200;

export type ModelFiles = Record<'model' | 'heldOut' | 'testScores', string>;

export interface Training {
  seed: number;
  dataset: Dataset;
  test: TokenizedExample[];
  learned: StoredArray;
  /** With the parent's entry for each label that it has. */
  parent?: { id: string } & Record<'labels' | 'sharedLabels', (Label | undefined)[]>;
}

export interface Concluded {
  manifest: Manifest;
  byArticle: ArticleMetrics;
}

function labelsOf(
  dataset: Dataset,
  old: (Label | undefined)[],
  { heldOut, completeness, cuts: own }: Fit,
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

/** Chooses a fit's thresholds, measures it on the test split, and writes its files. */
export async function conclude(
  training: Training,
  fit: Fit,
  { kind, settings, files }: { kind: string; settings: Settings; files: ModelFiles },
): Promise<Concluded> {
  const { seed, dataset, test, learned, parent } = training;
  const loaded = await kindEntry(kind).load();
  const options = { calibrated: loaded.calibrated, exclusive: isExclusive(settings) };

  async function judge(form: Fit, old: (Label | undefined)[] = []) {
    const labels = labelsOf(dataset, old, form, options);
    const scorer = await loaded.load(form, settings);
    const testLogits = await scoreTokens(
      scorer,
      test.map(({ tokens }) => tokens),
    );
    scorer.dispose();
    const cuts = labels.map(({ cut }) => cut);
    const byArticle = measureByArticle(test, aboveCuts(testLogits, cuts));
    const metrics = measure(withUnknown(labels, dataset.testLabels), test, testLogits);
    return { labels, testLogits, byArticle, metrics: { ...metrics, accuracy: byArticle.accuracy } };
  }
  const { labels, testLogits, byArticle, metrics } = await judge(fit, parent?.labels);
  const shared =
    fit.shared && (await judge({ ...fit, ...fit.shared, arrays: sharedArrays(fit.arrays) }, parent?.sharedLabels));
  const keysOf = (examples: Example[]) => examples.map(({ key }) => key);
  writeHeldOut(files.heldOut, { train: keysOf(dataset.train), valid: keysOf(dataset.valid) }, fit.heldOut, labels);

  const manifest = {
    kind,
    settings,
    seed,
    parent: parent?.id ?? null,
    labels,
    history: fit.history,
    metrics,
    worth: fit.worth,
    shared: shared && { labels: shared.labels, metrics: shared.metrics },
  };
  writeModel(files.model, { manifest, vocabulary: fit.vocabulary, arrays: { ...fit.arrays, learned } });
  writeSnapshot(files.testScores, testScoresOf(labels, dataset.test, testLogits));
  return { manifest, byArticle };
}
