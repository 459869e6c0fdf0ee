import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Document, Packer } from 'docx';
import { expect, onTestFinished, test } from 'vitest';
import { downloadEnvironment } from '../build/setup/proxy.mjs';
import { inspectingProxy } from './support/proxy';
import { workspace } from './support/workspace';

const MODULES = join(import.meta.dirname, '../node_modules');

test('Electron’s download takes the proxy that npm was given', async () => {
  const { path } = workspace();
  mkdirSync(path('electron'));
  symlinkSync(MODULES, path('node_modules'), 'junction');
  for (const file of ['install.js', 'package.json']) cpSync(join(MODULES, 'electron', file), path(`electron/${file}`));
  const { version } = JSON.parse(readFileSync(path('electron/package.json'), 'utf8'));
  // Any zip file stands in for Electron's.
  const zip = await Packer.toBuffer(new Document({ sections: [] }));
  const name = `electron-v${version}-linux-x64.zip`;
  writeFileSync(
    path('electron/checksums.json'),
    JSON.stringify({ [name]: createHash('sha256').update(zip).digest('hex') }),
  );
  const proxy = await inspectingProxy({ [`http://mirror.test/v${version}/${name}`]: zip });
  onTestFinished(proxy.close);

  const env = {
    ...downloadEnvironment({ npm_config_proxy: proxy.url }),
    ELECTRON_MIRROR: 'http://mirror.test/',
    electron_config_cache: path('cache'),
    npm_config_platform: 'linux',
    npm_config_arch: 'x64',
  };
  await promisify(execFile)(process.execPath, [path('electron/install.js')], { env });
  expect(readFileSync(path('electron/path.txt'), 'utf8')).toBe('electron');
});

test('the user’s own settings come before npm’s, and no proxy is made up', () => {
  expect(downloadEnvironment({})).toEqual({ NODE_USE_SYSTEM_CA: '1' });
  expect(
    downloadEnvironment({
      https_proxy: 'http://a',
      npm_config_https_proxy: 'http://b',
      npm_config_noproxy: 'c',
      npm_config_cafile: 'firm.pem',
    }),
  ).toMatchObject({ HTTPS_PROXY: 'http://a', NO_PROXY: 'c', NODE_EXTRA_CA_CERTS: 'firm.pem' });
});
