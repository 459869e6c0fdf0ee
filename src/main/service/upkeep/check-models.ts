import { existsSync } from 'node:fs';
import { Problem } from '../../../shared/problem';
import { readModel } from '../../engine';
import type { Library } from '../../library/db/library';
import { baselineOf, hasModel, listModels, modelFiles } from '../../library/models/models';
import { readSnapshot } from '../../ml/snapshot';

/** Reading it through also tests its checksum. */
function isWholeModel(file: string): boolean {
  try {
    return Boolean(readModel(file));
  } catch {
    return false;
  }
}

/** Only the model's own file must be there. Not every model has held-out scores or a baseline. */
function damagedFiles(library: Library, id: string): string[] {
  const [own, baseline] = [modelFiles(library, id), modelFiles(library, baselineOf(id))];
  return [
    ...[own.model, ...[baseline.model].filter(existsSync)].filter((file) => !isWholeModel(file)),
    ...[own.heldOut, baseline.heldOut].filter((file) => existsSync(file) && !readSnapshot(file)),
  ];
}

export function requireSoundModels(library: Library): void {
  const damaged = listModels(library)
    .map(({ id }) => ({ id, files: damagedFiles(library, id) }))
    // It may have been deleted meanwhile.
    .filter(({ id, files }) => files.length > 0 && hasModel(library, id));
  if (damaged.length > 0)
    throw new Problem('modelFilesDamaged', {
      files: damaged.flatMap(({ files }) => files).join(', '),
      models: damaged.map(({ id }) => id).join(', '),
    });
}
