import type { Dataset, Example } from '../../shared/examples';
import type { Settings } from '../../shared/models';
import type { ArticleMetrics } from '../../shared/quality';
import type { Logits } from '../ml/examples';
import { aboveCuts } from '../ml/learn/thresholds';
import { measureByArticle } from '../ml/metrics/by-article';
import { testScoresOf, writeHeldOut } from '../ml/metrics/kept-scores';
import { measure, withUnknown, type Label } from '../ml/metrics/measure';
import { writeSnapshot } from '../ml/snapshot';
import type { Tokens } from '../ml/text/tokenize';
import type { Fit, Parameters } from './kinds/kind';
import { kindEntry } from './kinds/registry';
import { sharedArrays } from './kinds/shared-form';
import type { Arrays } from './nn/training/arrays';
import { writeModel, type Manifest } from './model-file';
import { scoreTokens } from './tagger';

export type ModelFiles = Record<'model' | 'heldOut' | 'testScores', string>;

export interface Training {
  seed: number;
  dataset: Dataset;
  tokensOf: (example: Example) => Tokens;
  /** What the file keeps, to know the articles again. */
  marks: Arrays;
  parent?: string;
}

export interface Form {
  labels: Label[];
  heldOut: { examples: { key: number }[]; logits: Logits };
}

/** A fit with its thresholds, and the same for its shared form if it has one. */
export type Finished = Parameters & Form & Pick<Fit, 'history' | 'worth'> & { shared?: Form };

export interface Concluded {
  manifest: Manifest;
  byArticle: ArticleMetrics;
}

const keysOf = (examples: Example[]) => examples.map(({ key }) => key);

export const learnedKeys = ({ train, valid }: Dataset) => ({ train: keysOf(train), valid: keysOf(valid) });

/** Measures a model on the test split, and writes its files. */
export async function conclude(
  { seed, dataset, tokensOf, marks, parent }: Training,
  model: Finished,
  { kind, settings, files }: { kind: string; settings: Settings; files: ModelFiles },
): Promise<Concluded> {
  const loaded = await kindEntry(kind).load();
  const learned = new Set(keysOf(dataset.train));

  /** A small library's model has learned from its test articles too, and is judged by their cross-validated scores. */
  async function judge({ labels, heldOut }: Form, arrays: Arrays) {
    const logitsOf = new Map(heldOut.examples.map(({ key }, i) => [key, heldOut.logits[i]!]));
    const unseen = dataset.test.filter(({ key }) => !learned.has(key));
    if (unseen.length > 0) {
      const scorer = await loaded.load({ vocabulary: model.vocabulary, arrays }, settings);
      (await scoreTokens(scorer, unseen.map(tokensOf))).forEach((logits, i) => logitsOf.set(unseen[i]!.key, logits));
      scorer.dispose();
    }
    const test = dataset.test.filter(({ key }) => logitsOf.has(key));
    const logits = test.map(({ key }) => logitsOf.get(key)!);
    const byArticle = measureByArticle(
      test,
      aboveCuts(
        logits,
        labels.map(({ cut }) => cut),
      ),
    );
    const metrics = { ...measure(withUnknown(labels, dataset.testLabels), test, logits), accuracy: byArticle.accuracy };
    const testScores = testScoresOf(
      labels,
      unseen,
      unseen.map(({ key }) => logitsOf.get(key)!),
    );
    return { labels, metrics, byArticle, testScores };
  }
  const { labels, metrics, byArticle, testScores } = await judge(model, model.arrays);
  const shared = model.shared && (await judge(model.shared, sharedArrays(model.arrays)));
  writeHeldOut(files.heldOut, learnedKeys(dataset), model.heldOut, labels);

  const { vocabulary, history, worth } = model;
  const manifest = {
    kind,
    settings,
    seed,
    parent: parent ?? null,
    labels,
    history,
    metrics,
    worth,
    shared: shared && { labels: shared.labels, metrics: shared.metrics },
  };
  writeModel(files.model, { manifest, vocabulary, arrays: { ...model.arrays, ...marks } });
  writeSnapshot(files.testScores, testScores);
  return { manifest, byArticle };
}
