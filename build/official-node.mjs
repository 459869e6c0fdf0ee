// Node as nodejs.org publishes it. Downloads go through curl, which follows the proxy settings on every Node.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { SetupError, run } from './setup/shell.mjs';

export const SYSTEM_32 = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32');

/** @param {string} path @param {string[]} [options] */
const download = (path, options = []) =>
  run('curl', ['-fsSL', ...options, `${process.env.NODEJS_ORG_MIRROR ?? 'https://nodejs.org/dist'}/${path}`]);

/** @param {string} wanted `latest`, or the first parts of a version, such as `22` */
export function newestNode(wanted) {
  /** @type {{ version: string }[]} */
  const newestFirst = JSON.parse(download('index.json'));
  const found = newestFirst.find(({ version }) => wanted === 'latest' || `${version}.`.startsWith(`v${wanted}.`));
  if (!found) throw new SetupError(`there is no Node ${wanted}`);
  return found.version;
}

/**
 * @param {string} folder
 * @param {string} version such as `v22.0.0`
 * @returns {string} where in the folder it was unpacked
 */
export function fetchOfficialNode(folder, version, platform = process.platform, arch = process.arch) {
  const name = `node-${version}-${platform === 'win32' ? 'win' : platform}-${arch}`;
  const archive = `${name}.${platform === 'win32' ? 'zip' : 'tar.gz'}`;
  const file = join(folder, archive);
  mkdirSync(folder, { recursive: true });
  download(`${version}/${archive}`, ['-o', file]);
  const checksum = createHash('sha256').update(readFileSync(file)).digest('hex');
  if (!download(`${version}/SHASUMS256.txt`).includes(`${checksum}  ${archive}`))
    throw new SetupError(`${archive} does not match its checksum`);
  // Windows' own tar reads zip files, but Git's, which may come first on the PATH, does not.
  if (process.platform === 'win32') run(join(SYSTEM_32, 'tar.exe'), ['-xf', archive], { cwd: folder });
  else if (platform === 'win32') run('unzip', ['-qo', archive], { cwd: folder });
  else run('tar', ['-xzf', archive], { cwd: folder });
  rmSync(file);
  return join(folder, name);
}
