import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { PROGRAM_FOLDER, workspace } from '../../support/workspace';

const tagwire = (library, args, input) =>
  spawnSync(process.execPath, [join(PROGRAM_FOLDER, 'cli.js'), '--library', library, ...args], {
    input,
    encoding: 'utf8',
  });

test('a library in a long path with spaces and Chinese takes piped GBK, backs up and exports', () => {
  const folder = workspace().path('Research and coverage for the desk 研究/'.repeat(7));
  const text = '央行今日开展逆回购操作，市场利率小幅下行';
  const [library, out] = [join(folder, '我的 library'), join(folder, '导出 1.csv')];
  for (const args of [['import', '-'], ['backup'], ['export', '--out', out]]) {
    const { status, stderr } = tagwire(library, args, iconv.encode(text, 'gbk'));
    expect(status, stderr).toBe(0);
  }
  expect(readFileSync(out, 'utf8')).toContain(text);
});

test('a path that is longer than SQLite takes is named as the cause', () => {
  const { status, stderr } = tagwire(workspace().path(`${'研究'.repeat(30)}/`.repeat(3)), ['check']);
  expect(status).toBe(1);
  expect(stderr).toContain('path is too long for SQLite');
});
