// Installs the last commit with another Node and npm, by default the newest, in each way that users do, and then uses it.
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { fetchOfficialNode, newestNode } from './official-node.mjs';
import { assertSampleLearned, writeSampleNews } from './sample-news.mjs';
import { CONDA_FORGE, micromamba } from './setup/conda.mjs';
import { downloadEnvironment } from './setup/proxy.mjs';
import { SetupError, failureOf, npm, root, run, say } from './setup/shell.mjs';

const { values } = parseArgs({
  options: {
    node: { type: 'string', default: 'latest' },
    npm: { type: 'string', default: 'latest' },
    from: { type: 'string', default: 'checkout,tarball,git' },
    'command-line': { type: 'boolean', default: false },
    keep: { type: 'boolean', default: false },
  },
});
const setupOptions = values['command-line'] ? ['--command-line'] : [];
const scratch = mkdtempSync(join(tmpdir(), 'tagwire-toolchain-'));

/** @param {string} name */
function newProject(name) {
  const cwd = join(scratch, name);
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'package.json'), '{ "private": true }');
  return cwd;
}

/** @returns {string} the folder that holds `bin/node` */
function fetchNode() {
  let home = join(scratch, 'node');
  const official = failureOf(() => (home = fetchOfficialNode(home, newestNode(values.node))));
  if (!official) return home;
  say(`${official}\nThe official Node could not be downloaded; trying conda-forge`);
  rmSync(home, { recursive: true, force: true });
  micromamba(['create', '-y', '-p', home, ...CONDA_FORGE, `nodejs=${values.node === 'latest' ? '*' : values.node}`]);
  return home;
}

function fetchToolchain() {
  const cwd = newProject('tools');
  npm(['install', '--ignore-scripts', `npm@${values.npm}`], { cwd });
  const bin = join(fetchNode(), 'bin');
  const script = join(cwd, 'node_modules', 'npm', 'bin', 'npm-cli.js');
  const env = {
    PATH: [join(cwd, 'node_modules', '.bin'), bin, process.env.PATH].join(delimiter),
    npm_execpath: script,
    npm_config_nodedir: dirname(bin),
    TAGWIRE_DATA: join(scratch, 'data'),
    TAGWIRE_KEYCHAIN: 'off',
  };
  /** @type {(folder: string, ...args: string[]) => string} */
  const withNode = (folder, ...args) => run(join(bin, 'node'), args, { cwd: folder, env });
  /** @type {typeof withNode} */
  const withNpm = (folder, ...args) => withNode(folder, script, ...args);
  return { withNode, withNpm };
}

// What this script's own npm has put there would point at its Node.
for (const name of ['npm_config_node_gyp', 'npm_config_local_prefix', 'npm_node_execpath']) delete process.env[name];
Object.assign(process.env, downloadEnvironment(process.env));
const { withNode, withNpm } = fetchToolchain();
const npmVersion = withNpm(scratch, '--version').trim();
console.log(`Node ${withNode(scratch, '--version').trim()} and npm ${npmVersion}, in ${scratch}`);

const checkout = join(scratch, 'checkout');
run('git', ['clone', '--quiet', root, checkout]);

/**
 * SQLite takes minutes to compile, so the first installation's stands in for the others' download.
 * @param {string} folder
 */
function shareSqlite(folder) {
  const cwd = join(folder, 'node_modules', 'better-sqlite3');
  const [version, abi] = withNode(cwd, '-p', 'require("./package.json").version + " " + process.versions.modules')
    .trim()
    .split(' ');
  const archive = `better-sqlite3-v${version}-node-v${abi}-${process.platform}-${process.arch}.tar.gz`;
  run('tar', ['-czf', join(scratch, archive), 'build/Release/better_sqlite3.node'], { cwd });
  process.env.npm_config_better_sqlite3_local_prebuilds = scratch;
}

/**
 * @param {string} name
 * @param {...string} what
 */
function install(name, ...what) {
  const folder = newProject(name);
  withNpm(folder, 'install', ...what);
  return { folder, cli: join(folder, 'node_modules', 'tagwire', 'out', 'main', 'cli.js') };
}

/** @type {Record<string, () => { folder: string, cli: string }>} */
const WAYS = {
  checkout: () => ({ folder: checkout, cli: join(checkout, 'out', 'main', 'cli.js') }),
  tarball() {
    if (!existsSync(join(checkout, 'node_modules'))) withNpm(checkout, 'ci', '--ignore-scripts');
    const file = withNpm(checkout, 'pack', '--silent').trim().split('\n').at(-1) ?? '';
    return install('from-tarball', join(checkout, file));
  },
  git: () =>
    install(
      'from-git',
      `git+${pathToFileURL(checkout).href}`,
      ...(parseInt(npmVersion) >= 12 ? ['--allow-git=root'] : []),
    ),
};

/** @param {{ folder: string, cli: string }} installed */
async function setUpAndUse({ folder, cli }) {
  if (folder === checkout) withNpm(folder, 'run', 'setup', '--', ...setupOptions);
  else withNpm(folder, 'exec', '--no', '--', 'tagwire', 'setup', ...setupOptions);
  shareSqlite(folder);

  /** @param {...string} args */
  const tagwire = (...args) =>
    JSON.parse(withNode(folder, cli, '--library', 'library', '--json', ...args).split('\n')[0] ?? '');
  writeSampleNews(join(folder, 'news.jsonl'));
  const backend = await assertSampleLearned(tagwire, 'news.jsonl');
  tagwire('export', '--out', values['command-line'] ? 'note.docx' : 'note.pdf');
  return `imports, trains on ${backend}, tags and exports`;
}

for (const way of values.from.split(',')) {
  try {
    const installing = WAYS[way];
    if (!installing) throw new SetupError(`--from takes ${Object.keys(WAYS).join(', ')}`);
    console.log(`${way}: ${await setUpAndUse(installing())}`);
  } catch (error) {
    console.error(`${way}: FAILED\n${error instanceof Error ? error.message : ''}`);
    process.exitCode = 1;
  }
}
// After a failure, the folder is left to look into.
if (!process.exitCode && !values.keep) rmSync(scratch, { recursive: true, force: true });
