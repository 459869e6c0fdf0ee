// Uses an installed Tagwire from another folder, with no Node on the PATH. Its argument is the `tagwire` command.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join, relative } from 'node:path';
import { assertSampleLearned, writeSampleNews } from '../sample-news.mjs';
import { withPackagedWindow } from './open-window.mjs';

const isWindows = process.platform === 'win32';
const folder = mkdtempSync(join(tmpdir(), 'tagwire-smoke-'));
// Within the project, the package would find the project's own node_modules, and so hide one that it lacks.
const given = realpathSync(process.argv[2] ?? '');
const original = join(given, process.platform === 'darwin' ? '../..' : '..');
const app = join(folder, '我的 apps', basename(original));
cpSync(original, app, { recursive: true, verbatimSymlinks: true });
const command = join(app, relative(original, given));
const tools = join(folder, 'tools');
mkdirSync(tools);
if (!isWindows) for (const tool of ['dirname', 'readlink']) symlinkSync(`/usr/bin/${tool}`, join(tools, tool));
const { TAGWIRE_NODE: _node, npm_node_execpath: _npm, ...inherited } = process.env;
const env = {
  ...inherited,
  PATH: tools,
  TAGWIRE_LIBRARY: join(folder, 'library'),
  TAGWIRE_DATA: join(folder, 'data'),
  TAGWIRE_KEYCHAIN: 'off',
};

/** @param {...string} args */
function tagwire(...args) {
  console.error(`tagwire ${args.join(' ')}`);
  const output = execFileSync(command, [...args, '--json'], {
    cwd: folder,
    env,
    encoding: 'utf8',
    timeout: 120_000,
  });
  return JSON.parse(output.split('\n')[0] ?? '');
}

writeSampleNews(join(folder, 'news.jsonl'));
const backend = await assertSampleLearned(tagwire, 'news.jsonl');
for (const file of ['news.xlsx', 'note.docx', 'note.pdf']) tagwire('export', '--out', file);
assert.equal(readFileSync(join(folder, 'note.pdf'), 'latin1').slice(0, 5), '%PDF-');
tagwire('models', 'use', 'starter-zh');

const runtime = join(command, '..', process.platform === 'darwin' ? 'Resources' : 'resources', 'runtime');
const executable = join(runtime, readFileSync(join(runtime, 'desktop-path.txt'), 'utf8'));
await withPackagedWindow({ executable, profile: join(folder, 'profile'), env, cwd: folder }, (page) =>
  page
    .getByText(/profit revenue/)
    .first()
    .waitFor(),
);
// The service may still be closing.
await rm(folder, { recursive: true, force: true, maxRetries: 20 });
console.log(`It imports, trains on ${backend}, tags, exports and opens its window.`);
