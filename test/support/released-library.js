import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { freshService, workspace } from './workspace';

/** The real service on a copy of a released library, whose models are there without a training. */
export function releasedLibrary(format = 3, onEvent, options) {
  const folder = workspace().path('library');
  cpSync(join(import.meta.dirname, `../fixtures/format-${format}`), folder, { recursive: true });
  return { ...freshService(onEvent, { folder, ...options }), folder, inside: (...names) => join(folder, ...names) };
}
