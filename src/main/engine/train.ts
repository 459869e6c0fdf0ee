import { countCells, type Dataset, type Example } from '../../shared/examples';
import type { Message } from '../../shared/messages';
import type { Settings } from '../../shared/models';
import { Problem } from '../../shared/problem';
import { seededRandom } from '../../shared/random';
import { testScoresOf, writeHeldOut } from './kept-scores';
import { writeSnapshot } from './snapshot';
import { measure, withUnknown } from './metrics/measure';
import { writeModel, type Manifest } from './model-file';
import type { FitJob } from './models/kind';
import { kindEntry, resolveSettings } from './models/registry';
import { scoreTokens } from './tagger';
import { openTokenCache } from './text/token-cache';
import { STREAM } from './training/streams';
import { chooseCuts } from './training/thresholds';
import { withWeakNegatives } from './training/weak-negatives';

export interface TrainRequest {
  kind: string;
  /** Only those that the user chose. */
  settings: Settings;
  seed: number;
  dataset: Dataset;
  files: { model: string; checkpoint: string; tokenCache: string; heldOut: string; testScores: string };
}

export interface Trained {
  manifest: Manifest;
  notes: Message[];
  peakMegabytes: number;
}

function tokenized({ dataset, files, seed }: TrainRequest) {
  const { train, valid, unlabelled, tagsWithNoNegative } = withWeakNegatives(
    dataset,
    seededRandom(seed, STREAM.weakNegatives),
  );
  const cache = openTokenCache(files.tokenCache);
  const read = (examples: Example[]) =>
    examples.map(({ key, story, cells, ...text }) => ({ key, story, cells, tokens: cache.tokensOf(text) }));
  const data = {
    train: read(train),
    valid: read(valid),
    unlabelled: unlabelled.map((text) => cache.tokensOf(text)),
  };
  const test = read(dataset.test);
  cache.save();
  if (data.train.every(({ tokens }) => !tokens.title && !tokens.body)) throw new Problem('noWords');
  return { data, test, tagsWithNoNegative };
}

/** Fits a model, chooses its thresholds, measures it on the test split, and writes its file. */
export async function train(request: TrainRequest, report: FitJob<Settings>['report']): Promise<Trained> {
  const { seed, dataset, files } = request;
  const settings = await resolveSettings(request.kind, request.settings);
  const kind = await kindEntry(request.kind).load();

  await report({ phase: 'preparing' });
  const { data, test, tagsWithNoNegative } = tokenized(request);
  const fit = await kind.fit({
    ...data,
    settings,
    seed,
    labels: dataset.labels,
    checkpointFile: files.checkpoint,
    report,
  });

  await report({ phase: 'measuring', history: fit.history });
  const trainCounts = countCells(dataset.train, dataset.labels.length);
  const cuts = chooseCuts(fit.heldOut, trainCounts);
  const labels = dataset.labels.map((name, i) => ({ name, trainCount: trainCounts[i]!, cut: cuts[i]! }));
  const scorer = kind.load(fit, settings);
  const testLogits = await scoreTokens(
    scorer,
    test.map(({ tokens }) => tokens),
  );
  const metrics = measure(withUnknown(labels, dataset.testLabels), test, testLogits);
  scorer.dispose();
  const keysOf = (examples: Example[]) => examples.map(({ key }) => key);
  writeHeldOut(files.heldOut, { train: keysOf(dataset.train), valid: keysOf(dataset.valid) }, fit.heldOut, labels);
  writeSnapshot(files.testScores, testScoresOf(labels, dataset.test, testLogits));

  const manifest = { kind: request.kind, settings, seed, parent: null, labels, history: fit.history, metrics };
  writeModel(files.model, { manifest, vocabulary: fit.vocabulary, arrays: fit.arrays });
  const notes: Message[] =
    tagsWithNoNegative.length > 0 ? [{ code: 'weakNegatives', values: { tags: tagsWithNoNegative.join(', ') } }] : [];
  return { manifest, notes, peakMegabytes: Math.round(process.resourceUsage().maxRSS / 1024) };
}
