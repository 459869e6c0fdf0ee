import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PROGRAM_FOLDER, workspace } from '../../support/workspace';

test('rules and discovery take a query as search does: in several words, which may start with a minus', () => {
  const { path, file } = workspace();
  function json(...args) {
    const command = [join(PROGRAM_FOLDER, 'cli.js'), '--library', path('library'), ...args, '--json'];
    const { status, stdout, stderr } = spawnSync(process.execPath, command, { encoding: 'utf8' });
    expect(status, stderr).toBe(0);
    return stdout
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  }
  const titles = ['Quillmere Energy Inc (QLME.O) finds oil', 'Harrowfen Mining Inc (HRWF.O) denies oil rumour'];
  json('import', file('news.csv', ['title', ...titles].join('\n')));

  expect(json('companies', 'discover')).toHaveLength(2);
  const found = json('companies', 'discover', '-rumour', 'oil', '--limit', '5');
  expect(found).toMatchObject([{ name: 'Quillmere Energy Inc' }]);

  json('rules', 'add', 'Energy', 'oil', 'OR', 'gas');
  json('rules', 'mute', '-confirmed rumour');
  const rules = Object.fromEntries(json('rules', 'list').map(({ tag, mark, query }) => [tag ?? mark, query]));
  expect(rules).toEqual({ Energy: 'oil OR gas', mute: '-confirmed rumour' });
});
