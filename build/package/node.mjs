// The Node that a package carries, which must start on a computer that has nothing installed.
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SetupError, run, say } from '../setup/shell.mjs';

/** jieba and Dawn import these, and a new Windows lacks them. Windows looks beside node.exe. */
const VISUAL_C = ['vcruntime140.dll', 'vcruntime140_1.dll', 'msvcp140.dll', 'msvcp140_atomic_wait.dll'];

/** Homebrew's and the distributions' builds load libraries from their own computer. */
const needsSharedLibraries = () =>
  Object.entries(process.config.variables).some(
    ([name, value]) => name.startsWith('node_shared') && String(value) === 'true',
  );

/**
 * The official build of the running version, for which the native packages were installed.
 * @param {string} to
 */
export function fetchOfficialNode(to) {
  const name = `node-${process.version}-${process.platform}-${process.arch}`;
  const release = `${process.env.NODEJS_ORG_MIRROR ?? 'https://nodejs.org/dist'}/${process.version}`;
  const cwd = mkdtempSync(join(tmpdir(), 'tagwire-node-'));
  say(`downloading ${name}, since this Node would not start on another computer`);
  try {
    run('curl', ['-fsSL', '-O', `${release}/${name}.tar.gz`, '-O', `${release}/SHASUMS256.txt`], { cwd });
    const checksum = createHash('sha256')
      .update(readFileSync(join(cwd, `${name}.tar.gz`)))
      .digest('hex');
    if (!readFileSync(join(cwd, 'SHASUMS256.txt'), 'utf8').includes(`${checksum}  ${name}.tar.gz`))
      throw new SetupError(`${name}.tar.gz does not match its checksum`);
    run('tar', ['-xzf', `${name}.tar.gz`, `${name}/bin/node`], { cwd });
    cpSync(join(cwd, name, 'bin', 'node'), to);
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

/** @param {string} folder */
function addVisualC(folder) {
  const from = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32');
  for (const name of VISUAL_C) {
    if (!existsSync(join(from, name)))
      throw new SetupError(`${name} is not in ${from}. Install Microsoft's Visual C++ Redistributable.`);
    cpSync(join(from, name), join(folder, name));
  }
}

/**
 * Call it once the packages are there, since it tries them.
 * @param {string} folder
 */
export function addNode(folder) {
  const node = join(folder, process.platform === 'win32' ? 'node.exe' : 'node');
  if (needsSharedLibraries()) fetchOfficialNode(node);
  else cpSync(realpathSync(process.execPath), node);
  if (process.platform === 'win32') addVisualC(folder);
  run(node, ['-e', 'new (require("better-sqlite3"))(":memory:"); require("@node-rs/jieba")'], { cwd: folder });
}
