import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Library } from '../../../src/main/library/db/library';
import { Importer } from '../../../src/main/library/sources/import/importer';
import { forgetDeadImports } from '../../../src/main/library/sources/import/running-imports';
import { corpus } from '../../support/corpus';
import { PROGRAM_FOLDER, workspace } from '../../support/workspace';

function open() {
  const { path, file } = workspace();
  const library = Library.open(path('library'));
  onTestFinished(() => library.close());
  const running = () => {
    forgetDeadImports(library);
    return library.column('SELECT id FROM running_imports');
  };
  return { library, file, running, locks: () => readdirSync(path('library/imports')) };
}

test.each(['finish', 'undo'])('an import has its row until its %s', async (end) => {
  const { library, running, locks } = open();
  const importer = new Importer(library);
  expect(running()).toHaveLength(1);
  await importer[end]();
  expect([running(), locks()]).toEqual([[], []]);
});

test('another process’s import is forgotten only once it has died, and its articles stay', async () => {
  const { library, file, running, locks } = open();
  const args = ['--library', library.folder, 'import', file('big.jsonl', corpus(20_000))];
  const child = spawn(process.execPath, [join(PROGRAM_FOLDER, 'cli.js'), ...args], { stdio: 'ignore' });
  onTestFinished(() => child.kill('SIGKILL'));
  const stamps = () => library.column('SELECT DISTINCT import_id FROM articles');
  await expect.poll(stamps, { interval: 5, timeout: 60_000 }).toHaveLength(1);
  expect(running()).toEqual(stamps());
  child.kill('SIGKILL');
  await once(child, 'exit');
  expect([running(), locks(), stamps().length]).toEqual([[], [], 1]);
});
