import { Cell, countCells, type Dataset, type Example } from '../../shared/examples';
import type { Settings } from '../../shared/models';
import type { ArticleMetrics } from '../../shared/quality';
import { testScoresOf, writeHeldOut } from '../ml/metrics/kept-scores';
import { measureByArticle } from '../ml/metrics/by-article';
import { measure, withUnknown, type Label } from '../ml/metrics/measure';
import { writeModel, type Manifest } from './model-file';
import { aboveCuts } from './ranker/blend';
import { isExclusive } from './kinds/exclusive';
import type { TokenizedExample } from '../ml/examples';
import type { Fit, StoredArray } from './kinds/kind';
import { kindEntry } from './kinds/registry';
import { writeSnapshot } from '../ml/snapshot';
import { scoreTokens } from './tagger';
import { calibrate } from '../ml/learn/calibration';
import { chooseCuts } from '../ml/learn/thresholds';

/** A fine-tuned model keeps its parent's confidences, unless it has this many held-out articles to set new ones by. */
const ENOUGH_TO_RECALIBRATE = 200;

export type ModelFiles = Record<'model' | 'heldOut' | 'testScores', string>;

export interface Training {
  seed: number;
  dataset: Dataset;
  test: TokenizedExample[];
  learned: StoredArray;
  /** With the parent's entry for each label that it has. */
  parent?: { id: string; labels: (Label | undefined)[] };
}

export interface Concluded {
  manifest: Manifest;
  byArticle: ArticleMetrics;
}

function labelsOf(
  { dataset, parent }: Training,
  { heldOut, completeness, cuts: own }: Fit,
  { calibrated, exclusive }: { calibrated?: boolean; exclusive: boolean },
): Label[] {
  const old = parent?.labels ?? [];
  const counts = countCells(dataset.train, dataset.labels.length).map((count, label) =>
    Math.max(count, old[label]?.trainCount ?? 0),
  );
  // The parent's thresholds rest on more articles than a fine-tuning holds out.
  const examples = heldOut.examples.map((example) => ({
    ...example,
    cells: example.cells.map((cell, label) => (old[label] ? Cell.undecided : cell)),
  }));
  const cuts = own ?? chooseCuts({ ...heldOut, examples }, counts, completeness);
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
  const labels = labelsOf(training, fit, { calibrated: loaded.calibrated, exclusive: isExclusive(settings) });
  const scorer = await loaded.load(fit, settings);
  const testLogits = await scoreTokens(
    scorer,
    test.map(({ tokens }) => tokens),
  );
  const byArticle = measureByArticle(
    test,
    aboveCuts(
      testLogits,
      labels.map(({ cut }) => cut),
    ),
  );
  const metrics = {
    ...measure(withUnknown(labels, dataset.testLabels), test, testLogits),
    accuracy: byArticle.accuracy,
  };
  scorer.dispose();
  const keysOf = (examples: Example[]) => examples.map(({ key }) => key);
  writeHeldOut(files.heldOut, { train: keysOf(dataset.train), valid: keysOf(dataset.valid) }, fit.heldOut, labels);

  const manifest = { kind, settings, seed, parent: parent?.id ?? null, labels, history: fit.history, metrics };
  writeModel(files.model, { manifest, vocabulary: fit.vocabulary, arrays: { ...fit.arrays, learned } });
  writeSnapshot(files.testScores, testScoresOf(labels, dataset.test, testLogits));
  return { manifest, byArticle };
}
