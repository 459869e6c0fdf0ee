import { randomBytes } from 'node:crypto';
import { copyFileSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { isFromElsewhere, isInUse, type ListedModel, type StoredSummary } from '../../../shared/model-list';
import { Problem } from '../../../shared/problem';
import type { Library } from '../db/library';
import { clearSetting, getSetting, setSetting } from '../db/settings';
import { startSweep } from '../pipeline/sweeps';
import { resolveTag, tagForLabel } from '../triage/tags';
import { removeUnneededModelFiles } from '../upkeep/backed-up-models';
import { listingIn } from './listings';
import {
  cacheFolder,
  markDeleted,
  modelFiles,
  modelsMarkedDeleted,
  removeModelFiles,
  unmarkDeleted,
  writeListing,
} from './model-files';

export { baselineOf, cacheFolder, modelFiles } from './model-files';

/** The ending of the small file in the cache that says how an unfinished training stands. */
export const TRAINING_STATE = '.state';

export const newModelId = (kind: string) => `${kind}-${randomBytes(3).toString('hex')}`;

/** Holds the articles that a training learns from. */
export const articlesFile = (library: Library, id: string) => join(cacheFolder(library), `${id}.articles`);

/** The files that a training writes. */
export function trainingFiles(library: Library, id: string) {
  mkdirSync(join(library.folder, 'models'), { recursive: true, mode: 0o700 });
  unmarkDeleted(library, id);
  return {
    ...modelFiles(library, id),
    checkpoint: join(cacheFolder(library), `${id}.checkpoint`),
    tokenCache: join(cacheFolder(library), 'tokens'),
  };
}

export const hasModel = (library: Library, id: string) =>
  Boolean(library.value('SELECT 1 FROM models WHERE id = ?', id));

export function listModels(library: Library): ListedModel[] {
  const active = getSetting(library, 'activeModel');
  return library
    .column<string>('SELECT summary FROM models ORDER BY rowid DESC')
    .map((json) => JSON.parse(json) as StoredSummary)
    .map((summary) => ({ ...summary, active: summary.id === active }));
}

/** The active model, unless that is a starter, or has only learned as the analyst went. */
export const activeOwnModel = (library: Library) =>
  listModels(library).find(
    ({ active, origin, parent }) => active && origin !== 'starter' && (origin !== 'learning' || parent),
  );

export function copyModelFiles(library: Library, from: string, to: string): void {
  const [old, fresh] = [modelFiles(library, from), trainingFiles(library, to)];
  for (const name of ['model', 'heldOut', 'testScores'] as const) copyFileSync(old[name], fresh[name]);
}

/** Lists a model whose file is written. `shifts` are thresholds that the analyst moved on its parent. */
export function addModel(
  library: Library,
  summary: StoredSummary,
  labels: string[],
  shifts?: Map<string, number>,
): void {
  library.write(() => {
    library.run('INSERT INTO models VALUES (?, ?)', summary.id, JSON.stringify(summary));
    for (const label of labels)
      library.run(
        'INSERT OR IGNORE INTO model_tags VALUES (?, ?, ?, ?)',
        summary.id,
        label,
        resolveTag(library, label) ?? null,
        shifts?.get(label) ?? 0,
      );
    writeListing(library, listingIn(library.db, summary.id));
  });
}

/** Gives a tag to each of a listed model's labels that never had one here, and makes the tags that the library lacks. */
export function linkLabels(library: Library, id: string, labels: string[]): void {
  library.write(() => {
    for (const label of labels.filter(Boolean))
      if (!library.value('SELECT 1 FROM model_tags WHERE model_id = ? AND label = ?', id, label))
        library.run('INSERT INTO model_tags VALUES (?, ?, ?, 0)', id, label, tagForLabel(library, label));
    writeListing(library, listingIn(library.db, id));
  });
}

/** The mark comes first. Without it, a restore would take the files for those of a model that was trained since. */
function unlistModel(library: Library, id: string): void {
  if (!hasModel(library, id)) return;
  markDeleted(library, id);
  if (!isFromElsewhere(listModels(library), id))
    library.run(
      "UPDATE models SET summary = json_set(summary, '$.parentWasOwn', json('true')) WHERE summary ->> 'parent' = ?",
      id,
    );
  library.run('DELETE FROM models WHERE id = ?', id);
}

/** Deletes all of them, or none. A model's files stay while a backup lists it. */
export function deleteModels(library: Library, ids: string[]): void {
  library.write(() => {
    const active = getSetting(library, 'activeModel');
    for (const model of ids) {
      if (!hasModel(library, model)) throw new Problem('modelNotListed', { model });
      if (isInUse(model, active)) throw new Problem('modelInUse', { model });
    }
    for (const id of ids) unlistModel(library, id);
  });
  for (const id of ids) cleanUpTraining(library, id);
  removeUnneededModelFiles(library);
}

/** Removes what a training left, and its model's files unless the library or a backup may list the model. */
export function cleanUpTraining(library: Library, id: string): void {
  const cache = cacheFolder(library);
  for (const name of readdirSync(cache))
    if (
      ['.articles', '.checkpoint', '.request', TRAINING_STATE, '.lock'].some((ending) => name.startsWith(id + ending))
    )
      rmSync(join(cache, name), { force: true });
  if (!hasModel(library, id) && !modelsMarkedDeleted(library).includes(id)) removeModelFiles(library, id);
}

/** The tag that each label now stands for, or null where that is deleted. A model from elsewhere goes by names. */
export function tagsOfModel(
  library: Library,
  model: string,
  labels: string[],
): ({ name: string; shift: number } | null)[] {
  const rows = library.rows<{ label: string; name: string | null; shift: number }>(
    'SELECT label, name, shift FROM model_tags LEFT JOIN tags ON tags.id = tag_id WHERE model_id = ?',
    model,
  );
  const known = new Map(rows.map(({ label, name, shift }) => [label, name === null ? null : { name, shift }]));
  const byName = (label: string) =>
    library.value<string>('SELECT name FROM tags WHERE id = ?', resolveTag(library, label) ?? null) ?? label;
  // An exported model gives no name for a tag that was deleted.
  return labels.map((label) =>
    known.has(label) ? known.get(label)! : label ? { name: byName(label), shift: 0 } : null,
  );
}

/** Makes a listed model the active one, and has the library tagged with it, even if it was active already. */
export function setActiveModel(library: Library, id: string, labels: string[]): void {
  library.write(() => {
    if (!hasModel(library, id)) throw new Problem('unknownModel', { model: id });
    linkLabels(library, id, labels);
    setSetting(library, 'activeModel', id);
    startSweep(library, 'suggestions');
  });
}

export function stopUsingModel(library: Library): void {
  clearSetting(library, 'activeModel');
}

export function setShift(library: Library, model: string, tag: number, shift: number): void {
  library.run('UPDATE model_tags SET shift = ? WHERE model_id = ? AND tag_id = ?', shift, model, tag);
}

export const trainingCaches = (library: Library) => ({
  wordVectors: join(cacheFolder(library), 'word-vectors'),
  articleVectors: join(cacheFolder(library), 'article-vectors'),
});
