import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PROGRAM_FOLDER, workspace } from '../../support/workspace';

test('a wide table’s unused columns are counted, and only the first are named', () => {
  const { path, file } = workspace();
  const names = Array.from({ length: 100 }, (_, i) => `c${i}`);
  const table = file('wide.csv', `title,${names.join()}\nOil rises,${names.map(() => 7).join()}`);
  for (const options of [['--preview'], []]) {
    const args = [join(PROGRAM_FOLDER, 'cli.js'), '--library', path('library'), 'import', table, ...options];
    expect(execFileSync(process.execPath, args, { encoding: 'utf8' })).toContain('c28, c29, and 70 others');
  }
});
