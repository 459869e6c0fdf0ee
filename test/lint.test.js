import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { workspace } from './support/workspace';

const ROOT = join(import.meta.dirname, '..');

/** @type {[fileInSrc: string, allowed: string[], refused: string[]][]} */
const CASES = [
  ['main/app/a.ts', ['electron', '../log', '../data-folders'], ['../service', '../cli/a', '../library/a', '../ml/a']],
  ['main/cli/a.ts', ['../service', '../log/file'], ['electron', '../app/a', '../engine', '../report/a']],
  [
    'main/service/models/a.ts',
    ['../../engine', '../../engine/index', '../../ml/a', '../../library/a', '../../log', '../app/a'],
    ['../../engine/train', '../../engine/kinds', '../../app/a', '../../cli/a', 'better-sqlite3', '@tensorflow/tfjs'],
  ],
  [
    'main/library/a.ts',
    ['better-sqlite3', '../ml/a', '@napi-rs/keyring', '../data-folders'],
    ['../service', '../ingest/a', '../report/a', '../engine', '../log'],
  ],
  ['main/ingest/a.ts', ['../ml/a', 'node:fs'], ['../library/a', '../report/a', '../engine', '../../renderer/a']],
  ['main/report/a.ts', ['../../shared/a'], ['../library/a', '../ingest/a', '../engine', '../../preload/a']],
  [
    'main/engine/a.ts',
    ['@tensorflow/tfjs', '../ml/a'],
    ['../library/a', '../service', 'better-sqlite3', 'electron/main'],
  ],
  [
    'main/ml/a.ts',
    ['./text/a', '../../shared/a'],
    ['@tensorflow/tfjs', 'better-sqlite3', '../engine', '../library/a', '../service', '../log', '../ml-extra/a'],
  ],
  ['main/log/a.ts', ['../data-folders', '../../../package.json'], ['../library/a', 'electron', '@napi-rs/keyring']],
  ['main/data-folders.ts', ['node:path'], ['./log']],
  ['main/unlisted/a.ts', [], ['../../shared/a']],
  ['preload/a.ts', ['electron', '../shared/a'], ['../main/app/a', '../renderer/a']],
  ['renderer/a.tsx', ['react', '../shared/a'], ['node:fs', 'electron', '../main/ml/a', '../preload/a']],
  ['shared/a.ts', ['zod'], ['../main/ml/a', '../renderer/a', 'electron']],
];

const FORMS = [
  (name) => `import '${name}';`,
  (name) => `import type {} from '${name}';`,
  (name) => `export * from '${name}';`,
  (name) => `export {} from '${name}';`,
  (name) => `await import('${name}');`,
  (name) => `void (0 as typeof import('${name}'));`,
];

test('the linter refuses each import that crosses the layers, in any form, and no other', () => {
  const { path, file } = workspace();
  for (const name of ['.oxlintrc.json', 'build/lint']) cpSync(join(ROOT, name), path(name), { recursive: true });
  const written = (names) => names.flatMap((name) => FORMS.map((form) => form(name)));
  const lines = {};
  for (const [name, allowed, refused] of CASES) {
    lines[`src/${name}`] = written([...allowed, ...refused]);
    file(`src/${name}`, lines[`src/${name}`].join('\n'));
  }

  const { stdout } = spawnSync(process.execPath, [join(ROOT, 'node_modules/oxlint/bin/oxlint'), '-f', 'json', 'src'], {
    cwd: path(''),
    encoding: 'utf8',
  });
  const found = JSON.parse(stdout)
    .diagnostics.filter(({ code, severity }) => code === 'tagwire(layers)' && severity === 'error')
    .map(({ filename, labels }) => `${filename} ${lines[filename][labels[0].span.line - 1]}`);
  const expected = CASES.flatMap(([name, , refused]) => written(refused).map((line) => `src/${name} ${line}`));
  expect(new Set(found)).toEqual(new Set(expected));
});
