import { copyFileSync } from 'node:fs';
import { basename, isAbsolute } from 'node:path';
import { MOST_TAG_CHARACTERS } from '../../../shared/articles';
import type { ModelSummary } from '../../../shared/models';
import { Problem } from '../../../shared/problem';
import { kindEntry, readModel, sharedForm, writeModel } from '../../engine';
import type { Library } from '../../library/db/library';
import { addModel, linkLabels, tagsOfModel, trainingFiles } from '../../library/models/models';
import type { BasicContext } from '../runtime/basic-context';
import { locateModel } from './tag-mapping';

/** A threshold that nothing reaches. JSON has no infinity. */
const NEVER = 1e30;

/** Writes a model as the analyst has it now, with their names and thresholds, and with nothing of their articles or their computer. */
export function exportModel(library: Library, file: string, given?: string): void {
  const { id, files } = locateModel(library, given);
  const { manifest, ...parameters } = sharedForm(readModel(files.model));
  const tags = tagsOfModel(
    library,
    id,
    manifest.labels.map(({ name }) => name),
  );
  const labels = manifest.labels.map(({ calibration, cut, trainCount }, label) => {
    const { name = '', shift = NEVER } = tags[label] ?? {};
    const moved = calibration && { ...calibration, offset: calibration.offset + calibration.slope * shift };
    return { name, trainCount, cut: cut + shift, calibration: moved };
  });
  const nameNow = new Map(manifest.labels.map(({ name }, label) => [name, labels[label]!.name]));
  const metrics = {
    ...manifest.metrics,
    labels: manifest.metrics.labels.flatMap((label) =>
      nameNow.get(label.name) ? { ...label, name: nameNow.get(label.name)! } : [],
    ),
  };
  const { wordVectors, encoder } = manifest.settings;
  const settings = {
    ...manifest.settings,
    ...(wordVectors && { wordVectors: '' }),
    ...(isAbsolute(String(encoder)) && { encoder: basename(String(encoder)) }),
  };
  writeModel(file, { ...parameters, manifest: { ...manifest, parent: null, labels, metrics, settings } });
}

/** Copies a model file into the library, with any tags that the library lacks. It is not put to use. */
export async function installModel(
  { library, engine }: BasicContext,
  file: string,
  origin: NonNullable<ModelSummary['origin']>,
  idFor: (kind: string) => string,
): Promise<ModelSummary> {
  const { manifest, arrays } = readModel(file);
  const { kind, settings, seed, history, metrics, worth, labels } = manifest;
  kindEntry(kind);
  const names = labels.map(({ name }) => name).filter(Boolean);
  if (names.some((name) => name.length > MOST_TAG_CHARACTERS || name !== name.trim()))
    throw new Problem('modelDamaged', { file, cause: 'a tag’s name is not valid' });
  // Loading it shows that its weights fit.
  await engine.models.labels(file);

  const id = idFor(kind);
  copyFileSync(file, trainingFiles(library, id).model);
  const elsewhere = { backend: 'cpu' as const, device: '', seconds: 0, peakMegabytes: 0, notes: [] };
  const summary = {
    ...elsewhere,
    id,
    kind,
    origin,
    createdAt: new Date().toISOString(),
    trainArticles: (arrays.learned ?? arrays.learnedTexts)?.values.length ?? 0,
    seed,
    settings,
    history,
    metrics,
    worth,
  };
  library.write(() => {
    addModel(library, summary, []);
    linkLabels(library, id, names);
  });
  return { ...summary, active: false };
}
