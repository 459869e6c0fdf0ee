import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { fetchOfficialNode, newestNode } from '../build/official-node.mjs';
import { VISUAL_C, addVisualC } from '../build/package/visual-c.mjs';
import { workspace } from './support/workspace';

function mirror() {
  const { path, file } = workspace();
  vi.stubEnv('NODEJS_ORG_MIRROR', pathToFileURL(path('mirror')).href);
  onTestFinished(() => vi.unstubAllEnvs());
  return { path, file };
}

test('a part of a version stands for its newest Node', () => {
  const versions = ['v26.1.0', 'v22.22.2', 'v22.2.1', 'v22.2.0'];
  mirror().file('mirror/index.json', JSON.stringify(versions.map((version) => ({ version }))));
  expect(['latest', '22', '22.2', '22.2.0'].map(newestNode)).toEqual(versions);
  expect(() => newestNode('2')).toThrow('there is no Node 2');
});

test('the official Node is unpacked only if it matches its checksum', () => {
  const { path, file } = mirror();
  const name = 'node-v22.0.0-linux-x64';
  const archive = `${name}.tar.gz`;
  file(`${name}/bin/node`, 'the program');
  file('mirror/v22.0.0/SHASUMS256.txt', `${'0'.repeat(64)}  ${archive}\n`);
  execFileSync('tar', ['-czf', `mirror/v22.0.0/${archive}`, name], { cwd: path('') });
  const fetchNode = () => fetchOfficialNode(path('out'), 'v22.0.0', 'linux', 'x64');
  expect(fetchNode).toThrow('does not match its checksum');

  const checksum = createHash('sha256')
    .update(readFileSync(path(`mirror/v22.0.0/${archive}`)))
    .digest('hex');
  file('mirror/v22.0.0/SHASUMS256.txt', `${checksum}  ${archive}\n`);
  expect(readFileSync(join(fetchNode(), 'bin', 'node'), 'utf8')).toBe('the program');
});

test('Microsoft’s runtime goes beside each native file that imports it, and nowhere else', () => {
  const { path, file } = workspace();
  file('modules/jieba/jieba.node', 'KERNEL32.dll\0VCRUNTIME140.dll');
  file('modules/tensorflow/lib/tensorflow.dll', 'MSVCP140.dll');
  file('modules/sqlite/sqlite.node', 'KERNEL32.dll');
  expect(() => addVisualC(path('runtime'), path('modules'))).toThrow('Visual C++ Redistributable');
  for (const name of VISUAL_C) file(`runtime/${name}`, name);
  addVisualC(path('runtime'), path('modules'));
  for (const folder of ['jieba', 'tensorflow/lib'])
    expect(readdirSync(path(`modules/${folder}`))).toEqual(expect.arrayContaining(VISUAL_C));
  expect(readdirSync(path('modules/sqlite'))).toEqual(['sqlite.node']);
});
