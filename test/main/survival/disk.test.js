// A real file system of a few megabytes, in a mount namespace of the test's own.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { corpus } from '../../support/corpus';
import { PROGRAM_FOLDER, workspace } from '../../support/workspace';

const OWN_MOUNTS = ['--map-root-user', '--mount'];

async function libraryOnSmallDisk() {
  const { path, file } = workspace();
  const disk = path('disk');
  mkdirSync(disk);
  const holder = spawn('unshare', [
    ...OWN_MOUNTS,
    'sh',
    '-c',
    'mount -t tmpfs -o size=4m none "$0" && echo && read _',
    disk,
  ]);
  onTestFinished(() => void holder.kill());
  await once(holder.stdout, 'data');
  const inside = (...command) =>
    spawnSync('nsenter', ['--target', String(holder.pid), '--user', '--mount', '--preserve-credentials', ...command], {
      encoding: 'utf8',
    });
  const tagwire = (...args) =>
    inside(process.execPath, join(PROGRAM_FOLDER, 'cli.js'), ...args, '--library', join(disk, 'library'), '--json');
  expect(tagwire('import', file('a.jsonl', corpus(40))).status).toBe(0);
  const before = tagwire('search').stdout;
  return {
    file,
    tagwire,
    fill: () => inside('sh', '-c', 'cat /dev/zero > "$0/filler"', disk),
    remount: (options) => expect(inside('mount', '-o', `remount,${options}`, disk).status).toBe(0),
    expectUnharmed: (...query) =>
      expect([tagwire('check').status, tagwire('search', ...query).stdout]).toEqual([0, before]),
  };
}

const refusal = (message) => ({ status: 1, stderr: expect.stringMatching(message) });

describe.runIf(spawnSync('unshare', [...OWN_MOUNTS, 'true']).status === 0)('on a disk that', () => {
  test('fills up, each command says so and nothing is lost', async () => {
    const { file, tagwire, fill, remount, expectUnharmed } = await libraryOnSmallDisk();
    const large = file(
      'large.jsonl',
      corpus(1500, 2).map((article) => ({ ...article, body: article.body.repeat(40) })),
    );
    const refused = tagwire('import', large);
    expect(refused).toMatchObject(refusal(/disk .*full/));
    fill();
    for (const command of [['backup'], ['train', '--model', 'linear']])
      expect(tagwire(...command), command[0]).toMatchObject(refusal(/disk .*full/));
    remount('size=200m');
    // Whether a first part was saved, with no room left to remove it, depends on timing. Only the message may excuse it.
    expectUnharmed(refused.stderr.includes('Some of its articles are in the library') ? 'from:a.jsonl' : '');
    const { added, updated } = JSON.parse(tagwire('import', large).stdout);
    expect(added + updated).toBe(1500);
  });

  test('turns read-only, a change is refused and nothing is lost', async () => {
    const { file, tagwire, remount, expectUnharmed } = await libraryOnSmallDisk();
    remount('ro');
    expect(tagwire('import', file('b.jsonl', corpus(4, 2)))).toMatchObject(refusal(/cannot be written|read-only/));
    remount('rw');
    expectUnharmed();
  });
});
