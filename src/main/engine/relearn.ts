// Learning as the analyst goes: the general pass is learned anew, beside the own pass of the last training.
import type { Dataset } from '../../shared/examples';
import { DEFAULT_SEED } from '../../shared/models';
import { rememberingFiles } from '../ml/file-version';
import { inheritHeldOut, keepHeldOut, writeHeldOut } from '../ml/metrics/kept-scores';
import { measure } from '../ml/metrics/measure';
import { LazyTokens } from '../ml/text/tokenize';
import { marksOf, placesAmong, readBase, type Base, type BaseRequest } from './base';
import { learnedKeys, type ModelFiles } from './conclude';
import { DEFAULT_KIND, resolveSettings } from './kinds/registry';
import { readModel, writeModel, type Manifest, type Model } from './model-file';
import { behind, inheritedPanels, joined } from './ranker/fit-joined';
import { generalLabels, learnBeside } from './ranker/join';
import { placedOf } from './ranker/own-pass';

export interface RelearnRequest {
  dataset: Dataset;
  base?: Omit<BaseRequest, 'places'> & {
    /** The tag that each of its labels now stands for. */
    tagOfLabel: [string, string][];
    /** For each of the dataset's labels. */
    decisionsSince: number[];
  };
  files: ModelFiles;
}

const baseModelIn = rememberingFiles(1, readModel);
/** Cross-validation takes longer than the learning, and waits until the analyst pauses. */
let validate: (() => Promise<void>) | undefined;

function baseOf(given: NonNullable<RelearnRequest['base']>, { labels }: Dataset): Base {
  const [model, tagOf] = [baseModelIn(given.file), new Map(given.tagOfLabel)];
  const own = model.manifest.labels;
  return readBase({ ...given, places: placesAmong(own, (place) => tagOf.get(own[place]!.name), labels) }, model);
}

export async function relearn({ dataset, base: given, files }: RelearnRequest): Promise<Model> {
  const base = given && baseOf(given, dataset);
  const examples = dataset.train.concat(dataset.valid);
  const placed = behind(placedOf(dataset, base), given?.decisionsSince ?? []);
  const general = learnBeside(dataset, generalLabels(dataset, placed.shares), inheritedPanels(base));
  const { parameters, form, shared } = general.joinedWith(placed.pass, placed.places, placed.shares);

  const settings = base?.model.manifest.settings ?? (await resolveSettings(DEFAULT_KIND, { budget: 'quick' }));
  const metrics = measure(form.labels, [], []);
  const manifest: Manifest = {
    kind: DEFAULT_KIND,
    settings,
    seed: DEFAULT_SEED,
    parent: given?.id ?? null,
    labels: form.labels,
    history: [],
    metrics,
    worth: base?.model.manifest.worth,
    shared: shared && { labels: shared.labels, metrics },
  };
  const model = { ...parameters, manifest, arrays: { ...parameters.arrays, ...marksOf(dataset, base) } };
  const learned = learnedKeys(dataset);
  learned.train = [...new Set([...learned.train, ...(base?.learned ?? [])])];
  keepHeldOut(files.heldOut, learned, form.labels);
  writeModel(files.model, model);

  validate = async () => {
    const reading = {
      settings,
      tokensOf: ({ title, body }: Dataset['unlabelled'][0]) => new LazyTokens({ title, body }),
    };
    const { heldOut } = await joined({ general, placed, examples, learned: new Set(base?.learned) }, reading);
    writeHeldOut(files.heldOut, learned, heldOut, form.labels);
    if (base) inheritHeldOut(files.heldOut, given.heldOut, base.places);
  };
  return model;
}

/** Writes the held-out scores of the model that was learned last. */
export async function validateRelearned(): Promise<void> {
  const work = validate;
  validate = undefined;
  await work?.();
}
