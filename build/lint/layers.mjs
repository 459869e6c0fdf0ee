// Which part of src may import which. A path stands for that file, or for all that is in that folder.

const BASICS = ['main/data-folders', 'main/log'];

/**
 * Each layer, and the others that it may import. All may import `shared`.
 * @type {Record<string, string[]>}
 */
export const LAYERS = {
  'main/app': BASICS,
  'main/cli': [...BASICS, 'main/service'],
  'main/service': [...BASICS, 'main/library', 'main/ingest', 'main/report', 'main/engine/index', 'main/ml'],
  'main/library': ['main/data-folders', 'main/ml'],
  'main/ingest': ['main/ml'],
  'main/report': ['main/ml'],
  'main/engine': ['main/data-folders', 'main/ml'],
  'main/ml': [],
  'main/log': ['main/data-folders'],
  'main/data-folders': [],
  preload: [],
  renderer: [],
  shared: [],
};

/** Packages that only some layers may import. */
export const PACKAGES = [
  { names: /^electron(\/|$)/, onlyIn: ['main/app', 'preload'] },
  { names: /^better-sqlite3(\/|$)/, onlyIn: ['main/library'] },
  { names: /^@tensorflow\//, onlyIn: ['main/engine'] },
  { names: /^@napi-rs\/keyring(\/|$)/, onlyIn: ['main/library'] },
  { names: /^node:/, onlyIn: ['main', 'preload', 'shared'] },
];
