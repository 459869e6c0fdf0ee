import type { Dataset, Example } from '../../shared/examples';
import type { Message } from '../../shared/messages';
import type { Settings } from '../../shared/models';
import { Problem } from '../../shared/problem';
import { seededRandom } from '../../shared/random';
import { conclude, type Concluded, type ModelFiles } from './conclude';
import { withoutDeletedNames } from './ranker/deleted-names';
import { readModel, type Manifest } from './model-file';
import type { Caches, Fit, FitJob } from './kinds/kind';
import { kindEntry, resolveSettings } from './kinds/registry';
import { openTokenCache } from '../ml/text/token-cache';
import { hasWords } from '../ml/text/tokenize';
import { fineTuningData, fingerprints } from './kinds/fine-tuning';
import { STREAM } from '../ml/learn/streams';
import { withWeakNegatives } from '../ml/learn/weak-negatives';

export interface TrainRequest {
  kind: string;
  /** Only those that the user chose. */
  settings: Settings;
  seed: number;
  dataset: Dataset;
  files: ModelFiles & Record<'checkpoint' | 'tokenCache', string>;
  caches?: Caches;
  encoderFolder?: string;
  baselineFiles?: ModelFiles;
  /** Where to write the quick model that `auto` makes on its way, if that is wanted. */
  quickFiles?: ModelFiles;
  /** The model to fine-tune, and the place there of each of the dataset's labels, or -1. */
  parent?: { id: string; file: string; places: number[] };
}

export interface Trained extends Concluded {
  notes: Message[];
  /** Whether the baseline's files were written on the way. */
  hasBaseline: boolean;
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
  if (!data.train.some(({ tokens }) => hasWords(tokens))) throw new Problem('noWords');
  return { data, test, tagsWithNoNegative, cache };
}

function parentOf({ id, file, places }: NonNullable<TrainRequest['parent']>) {
  const { manifest, ...parameters } = readModel(file);
  return {
    start: {
      ...parameters,
      arrays: withoutDeletedNames(
        parameters.arrays,
        manifest.labels.map((_, place) => places.includes(place)),
      ),
      labels: manifest.labels.length,
      places,
    },
    facts: {
      id,
      labels: places.map((place) => manifest.labels[place]),
      sharedLabels: places.map((place) => manifest.shared?.labels[place]),
    },
  };
}

/** A parent has learned from the rest, so they tell nothing about unseen articles. */
function heldOutAmong(keys: Set<number>, { examples, logits }: Fit['heldOut']): Fit['heldOut'] {
  const isKept = (_: unknown, i: number) => keys.has(examples[i]!.key);
  return { examples: examples.filter(isKept), logits: logits.filter(isKept) };
}

export async function train(
  request: TrainRequest,
  report: FitJob<Settings>['report'],
  onQuickModel?: (manifest: Manifest) => Promise<void>,
): Promise<Trained> {
  const { kind, seed, dataset, files, baselineFiles, quickFiles } = request;
  const settings = await resolveSettings(kind, request.settings);

  await report({ phase: 'preparing' });
  const { data, test, tagsWithNoNegative, cache } = tokenized(request);
  const parent = request.parent && parentOf(request.parent);
  const tuning = parent && fineTuningData(data, parent.start, seededRandom(seed, STREAM.rehearsal));
  const training = { seed, dataset, test, learned: fingerprints(data.train.concat(data.valid)), parent: parent?.facts };

  let hasBaseline = false;
  const fit = await (
    await kindEntry(kind).load()
  ).fit({
    ...data,
    ...tuning,
    settings,
    seed,
    labels: dataset.labels,
    descriptions: dataset.descriptions,
    parent: parent?.start,
    checkpointFile: files.checkpoint,
    caches: request.caches,
    encoderFolder: request.encoderFolder,
    report: (progress) => (cache.saveIfGrown(), report(progress)),
    async onBaseline(baseline, chosen) {
      if (!baselineFiles) return;
      const own = await resolveSettings('linear', chosen);
      await conclude(training, baseline, { kind: 'linear', settings: own, files: baselineFiles });
      hasBaseline = true;
    },
    async onQuickModel(quick) {
      if (!quickFiles) return;
      const own = { ...settings, budget: 'quick' };
      await onQuickModel?.((await conclude(training, quick, { kind, settings: own, files: quickFiles })).manifest);
    },
  });

  await report({ phase: 'measuring', history: fit.history });
  const unseen = <Form extends Pick<Fit, 'heldOut'>>(form: Form) =>
    tuning ? { ...form, heldOut: heldOutAmong(tuning.fresh, form.heldOut) } : form;
  const judged = { ...unseen(fit), shared: fit.shared && unseen(fit.shared) };
  const concluded = await conclude(training, judged, { kind, settings, files });
  cache.save();
  const { notes = [], completeness = 1 } = fit;
  if (completeness < 1)
    notes.push({ code: 'tagsLookMissing', values: { share: Math.round(100 * (1 - completeness)) } });
  // A parent's tag that nobody has met here has no negatives either, and needs none.
  const weak = tagsWithNoNegative.filter((tag) => !parent?.facts.labels[dataset.labels.indexOf(tag)]);
  if (weak.length > 0) notes.push({ code: 'weakNegatives', values: { tags: weak.join(', ') } });
  return { ...concluded, notes, hasBaseline, peakMegabytes: Math.round(process.resourceUsage().maxRSS / 1024) };
}
