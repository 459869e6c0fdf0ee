import { copyFileSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { ModelSummary } from '../../../shared/models';
import type { Library } from '../db/library';
import { getSetting } from '../db/settings';
import { resolveTag } from '../triage/tags';

export type StoredSummary = Omit<ModelSummary, 'active'>;

/** The linear model that was trained beside another, on the same articles. */
/** Stored files keep this ending. */
export const baselineOf = (id: string) => `${id}.yardstick`;

export const modelFiles = ({ folder }: Library, id: string) => ({
  model: join(folder, 'models', `${id}.tagwire`),
  heldOut: join(folder, 'models', `${id}.heldout`),
  testScores: join(folder, 'cache', `${id}.scores`),
});

/** Everything in it can be deleted while no training runs. */
export function cacheFolder({ folder }: Library): string {
  mkdirSync(join(folder, 'cache'), { recursive: true });
  return join(folder, 'cache');
}

/** The files that a training writes. */
export function trainingFiles(library: Library, id: string) {
  mkdirSync(join(library.folder, 'models'), { recursive: true });
  return {
    ...modelFiles(library, id),
    checkpoint: join(cacheFolder(library), `${id}.checkpoint`),
    tokenCache: join(cacheFolder(library), 'tokens'),
  };
}

export const hasModel = (library: Library, id: string) =>
  Boolean(library.value('SELECT 1 FROM models WHERE id = ?', id));

export function listModels(library: Library): ModelSummary[] {
  const active = getSetting(library, 'activeModel');
  return library
    .column<string>('SELECT summary FROM models ORDER BY rowid DESC')
    .map((json) => JSON.parse(json) as StoredSummary)
    .map((summary) => ({ ...summary, active: summary.id === active }));
}

/** The active model, unless that is a starter. */
export const activeOwnModel = (library: Library) =>
  listModels(library).find(({ active, origin }) => active && origin !== 'starter');

export function copyModelFiles(library: Library, from: string, to: string): void {
  const [old, fresh] = [modelFiles(library, from), modelFiles(library, to)];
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
  });
}

export function removeModel(library: Library, id: string): void {
  library.run('DELETE FROM models WHERE id = ?', id);
  cleanUpTraining(library, id);
}

/** Removes what a training left, and its model's files unless the model was added. */
export function cleanUpTraining(library: Library, id: string): void {
  const cache = cacheFolder(library);
  for (const name of readdirSync(cache))
    if (['checkpoint', 'request', 'lock'].some((part) => name.startsWith(`${id}.${part}`)))
      rmSync(join(cache, name), { force: true });
  if (hasModel(library, id)) return;
  for (const file of [id, baselineOf(id)].flatMap((name) => Object.values(modelFiles(library, name))))
    rmSync(file, { force: true });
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

export function stopUsingModel(library: Library): void {
  library.write(() => {
    for (const table of ["settings WHERE name = 'activeModel'", 'suggestions', 'near_misses'])
      library.run(`DELETE FROM ${table}`);
  });
}

export function setShift(library: Library, model: string, tag: number, shift: number): void {
  library.run('UPDATE model_tags SET shift = ? WHERE model_id = ? AND tag_id = ?', shift, model, tag);
}

export const trainingCaches = (library: Library) => ({
  wordVectors: join(cacheFolder(library), 'word-vectors'),
  articleVectors: join(cacheFolder(library), 'article-vectors'),
});
