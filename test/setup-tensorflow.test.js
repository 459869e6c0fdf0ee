import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync, readdirSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { BINDING, hasCompiler } from '../build/setup/tensorflow-binding.mjs';
import { hasNative } from './support/backends';
import { workspace } from './support/workspace';

const ROOT = join(import.meta.dirname, '..');
const PACKAGE = 'node_modules/@tensorflow/tfjs-node-gpu';
const run = promisify(execFile);

test.runIf(hasNative)('the installed binding passes set-up’s check', async () => {
  const args = [join(ROOT, 'build/setup/tensorflow-check.mjs'), join(ROOT, PACKAGE), join(ROOT, PACKAGE, BINDING)];
  expect((await run(process.execPath, args)).stdout).toMatch(/^[cg]pu\n$/);
});

test.runIf(hasNative && hasCompiler() && process.platform === 'linux' && process.arch === 'x64')(
  'a newer libtensorflow that is no good leaves the present one in place, and is fetched again only on request',
  async () => {
    const { path, file } = workspace();
    cpSync(join(ROOT, 'build/setup'), path('build/setup'), { recursive: true });
    for (const part of ['binding', 'binding.gyp', 'package.json', 'scripts', BINDING])
      cpSync(join(ROOT, PACKAGE, part), path(join(PACKAGE, part)), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules'), path(`${PACKAGE}/node_modules`));
    symlinkSync(join(ROOT, 'node_modules/node-api-headers'), path('node_modules/node-api-headers'));
    const before = readdirSync(path(PACKAGE));

    file('LICENSE', 'An archive with no library in it.');
    await run('tar', ['-czf', 'archive.tar.gz', 'LICENSE'], { cwd: path('.') });
    const asked = [];
    const mirror = createServer((request, response) => {
      asked.push(request.url);
      response.end(readFileSync(path('archive.tar.gz')));
    }).listen(0, '127.0.0.1');
    await once(mirror, 'listening');
    onTestFinished(() => mirror.close());

    const env = { PATH: process.env.PATH, TFJS_NODE_CDN_STORAGE: `http://127.0.0.1:${mirror.address().port}/` };
    const setUp = (retry) =>
      run(process.execPath, ['-e', `import('./tensorflow.mjs').then((m) => m.ensureTensorFlow({ retry: ${retry} }))`], {
        cwd: path('build/setup'),
        env,
      });
    expect((await setUp(false)).stderr).toMatch(/could not be used: .*c_api\.h/);
    expect(asked).toEqual([expect.stringMatching(/^\/tensorflow\/versions\/2\.18\.0\/libtensorflow-[cg]pu-linux/)]);
    expect(readdirSync(path(PACKAGE))).toEqual(before);
    expect(readFileSync(path(join(PACKAGE, BINDING))).equals(readFileSync(join(ROOT, PACKAGE, BINDING)))).toBe(true);

    expect((await setUp(false)).stderr).toBe('');
    expect(asked).toHaveLength(1);
    await setUp(true);
    expect(asked).toHaveLength(2);
  },
);
