import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { openService } from '../../src/main/service';
import { jsonLines } from './corpus';

export const PROGRAM_FOLDER = join(import.meta.dirname, '../../out/main');

/** A folder that goes when the test ends. */
export function workspace() {
  const folder = mkdtempSync(join(tmpdir(), 'tagwire-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name) => join(folder, name);
  function file(name, contents) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), Array.isArray(contents) ? jsonLines(contents) : contents);
    return path(name);
  }
  return { path, file };
}

/** The real service on a new library, with the built engine and reader. It has no starter models unless asked. */
export function freshService(onEvent, options) {
  const { path, file } = workspace();
  const service = openService({
    folder: path('library'),
    programFolder: PROGRAM_FOLDER,
    onEvent,
    starterFolder: undefined,
    encoderFolder: path('encoders'),
    ...options,
  });
  onTestFinished(() => service.close());
  const { api } = service;
  return {
    api,
    /** The next call opens the library again. */
    close: () => service.close(),
    path,
    file,
    add: (name, contents, options) => api.importFiles({ files: [file(name, contents)], ...options }),
    act: (keys, action) => api.act({ target: { keys: [keys].flat() }, action }),
    find: async (query = '') => api.articles({ keys: await api.search({ query }) }),
  };
}

/** Matches a `Problem` with this code. */
export const problem = (code) => ({ detail: { code } });
