// Fits one kind of model to a dataset, or fine-tunes a parent, and sets its thresholds.
import type { Dataset, Example } from '../../shared/examples';
import type { Message } from '../../shared/messages';
import type { Settings } from '../../shared/models';
import { Problem } from '../../shared/problem';
import { seededRandom } from '../../shared/random';
import type { ScoredExamples } from '../ml/examples';
import { STREAM } from '../ml/learn/streams';
import { withWeakNegatives } from '../ml/learn/weak-negatives';
import { hasWords, type Tokens } from '../ml/text/tokenize';
import type { Finished } from './conclude';
import { isExclusive } from './kinds/exclusive';
import { fineTuningData, fingerprints } from './kinds/fine-tuning';
import type { Fit, FitJob } from './kinds/kind';
import { BASELINE_KIND, kindEntry, resolveSettings } from './kinds/registry';
import { labelsOf } from './labels';
import { withoutDeletedNames } from './ranker/deleted-names';
import type { OwnPass } from './ranker/own-pass';

export interface Fitted extends Finished {
  notes: Message[];
  /** Where a second pass holds out few articles: the first's scores for the rest, moved to the same thresholds. */
  alsoHeldOut?: (key: number) => Float32Array | undefined;
}

export interface Fitting extends Pick<
  FitJob<Settings>,
  'settings' | 'seed' | 'checkpointFile' | 'caches' | 'encoderFolder' | 'report'
> {
  kind: string;
  dataset: Dataset;
  tokensOf: (text: Omit<Example, 'cells'>) => Tokens;
  /** With the place there of each of the dataset's labels, or -1. */
  parent?: { pass: OwnPass; places: number[] };
  onBaseline?: (baseline: Fitted, settings: Settings) => Promise<void>;
  onQuickModel?: (quick: Fitted) => Promise<void>;
}

function tokenized({ dataset, tokensOf, seed }: Fitting) {
  const { train, valid, unlabelled, tagsWithNoNegative } = withWeakNegatives(
    dataset,
    seededRandom(seed, STREAM.weakNegatives),
  );
  const read = (examples: Example[]) =>
    examples.map(({ key, story, cells, isReviewed, ...text }) => ({
      key,
      story,
      cells,
      isReviewed,
      tokens: tokensOf({ key, story, ...text }),
    }));
  const data = { train: read(train), valid: read(valid), unlabelled: unlabelled.map(tokensOf) };
  if (!data.train.some(({ tokens }) => hasWords(tokens))) throw new Problem('noWords');
  return { data, tagsWithNoNegative };
}

const startOf = ({ pass: { vocabulary, arrays, labels }, places }: NonNullable<Fitting['parent']>) => ({
  vocabulary,
  arrays: withoutDeletedNames(
    arrays,
    labels.map((_, place) => places.includes(place)),
  ),
  labels: labels.length,
  places,
});

/** A parent has learned from the rest, so they tell nothing about unseen articles. */
function among(keys: Set<number> | undefined, { examples, logits }: ScoredExamples): ScoredExamples {
  const isKept = (_: unknown, i: number) => keys?.has(examples[i]!.key) ?? true;
  return { examples: examples.filter(isKept), logits: logits.filter(isKept) };
}

/** Undefined for a fine-tuning that has nothing new to learn. */
export async function fitKind(fitting: Fitting): Promise<Fitted | undefined> {
  const { kind, dataset, parent, seed, settings, onBaseline, onQuickModel } = fitting;
  const { data, tagsWithNoNegative } = tokenized(fitting);
  const start = parent && startOf(parent);
  const tuning = start && fineTuningData(data, start, seededRandom(seed, STREAM.rehearsal));
  if (start && !tuning) return undefined;
  const learned = fingerprints(data.train.concat(data.valid));
  const loaded = await kindEntry(kind).load();

  function finished(fit: Fit, options = { calibrated: loaded.calibrated, exclusive: isExclusive(settings) }): Fitted {
    function formOf(form: Pick<Fit, 'heldOut' | 'cuts'>, old: OwnPass['labels'] = []) {
      const heldOut = among(tuning?.fresh, form.heldOut);
      const inherited = parent?.places.map((place) => old[place]) ?? [];
      return { heldOut, labels: labelsOf(dataset, inherited, { ...fit, ...form, heldOut }, options) };
    }
    const { vocabulary, arrays, history, worth, notes = [], completeness = 1, firstPass } = fit;
    const own = formOf(fit, parent?.pass.labels);
    const first = firstPass && among(tuning?.fresh, firstPass.heldOut);
    const placeOf = new Map(first?.examples.map(({ key }, place) => [key, place]));
    // A parent's tag that nobody has met here has no negatives either, and needs none.
    const weak = tagsWithNoNegative.filter((tag) => (parent?.places[dataset.labels.indexOf(tag)] ?? -1) < 0);
    if (completeness < 1)
      notes.push({ code: 'tagsLookMissing', values: { share: Math.round(100 * (1 - completeness)) } });
    if (weak.length > 0) notes.push({ code: 'weakNegatives', values: { tags: weak.join(', ') } });
    return {
      ...own,
      vocabulary,
      arrays: { ...arrays, learned },
      history,
      worth,
      notes,
      shared: fit.shared && formOf(fit.shared, parent?.pass.sharedLabels),
      alsoHeldOut: (key) =>
        first?.logits[placeOf.get(key)!]?.map(
          (logit, label) => logit - firstPass!.cuts![label]! + own.labels[label]!.cut,
        ),
    };
  }

  const fit = await loaded.fit({
    ...fitting,
    ...data,
    ...tuning,
    labels: dataset.labels,
    descriptions: dataset.descriptions,
    parent: start,
    onBaseline:
      onBaseline &&
      (async (baseline, chosen) =>
        onBaseline(
          finished(baseline, { calibrated: false, exclusive: false }),
          await resolveSettings(BASELINE_KIND, chosen),
        )),
    onQuickModel: onQuickModel && ((quick) => onQuickModel(finished(quick))),
  });
  await fitting.report({ phase: 'measuring', history: fit.history });
  return finished(fit);
}
