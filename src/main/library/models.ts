import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { ModelSummary } from '../../shared/models';
import type { Library } from './library';
import { getSetting, setSetting } from './settings';

type StoredSummary = Omit<ModelSummary, 'active'>;

export const modelFile = (library: Library, id: string) => join(library.folder, 'models', `${id}.tagwire`);

/** The files that a training writes. Everything under cache/ can be deleted while none runs. */
export function trainingFiles(library: Library, id: string) {
  for (const folder of ['models', 'cache']) mkdirSync(join(library.folder, folder), { recursive: true });
  return {
    model: modelFile(library, id),
    checkpoint: join(library.folder, 'cache', `${id}.checkpoint`),
    tokenCache: join(library.folder, 'cache', 'tokens'),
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

/** Lists a model whose file is written, and makes it the active one. */
export function addModel(library: Library, summary: StoredSummary): void {
  library.write(() => {
    library.run('INSERT INTO models VALUES (?, ?)', summary.id, JSON.stringify(summary));
    setSetting(library, 'activeModel', summary.id);
  });
}

/** Removes what a training left, and its model's file unless the model was added. */
export function cleanUpTraining(library: Library, id: string): void {
  const { model, checkpoint } = trainingFiles(library, id);
  rmSync(checkpoint, { force: true });
  if (!hasModel(library, id)) rmSync(model, { force: true });
}
