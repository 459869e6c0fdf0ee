// Uses an installed Tagwire from another folder, with no Node on the PATH. Its argument is the `tagwire` command.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { withPackagedWindow } from './open-window.mjs';

const command = resolve(process.argv[2] ?? '');
const isWindows = process.platform === 'win32';
const folder = mkdtempSync(join(tmpdir(), 'tagwire-smoke-'));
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
  const output = execFileSync(isWindows ? `"${command}"` : command, [...args, '--json'], {
    cwd: folder,
    env,
    shell: isWindows,
    encoding: 'utf8',
    timeout: 120_000,
  });
  return JSON.parse(output.split('\n')[0] ?? '');
}

const TOPICS = [
  ['earnings', 'profit revenue quarter margin'],
  ['并购', '收购 合并 股权 要约'],
];
const articles = Array.from({ length: 90 }, (_, i) => {
  const [tag, words] = TOPICS[i % 2] ?? [];
  return JSON.stringify({ id: i, title: `${words} ${i * 7919}`, ...(i < 80 && { labels: [tag] }) });
});
writeFileSync(join(folder, 'news.jsonl'), articles.join('\n'));

assert.equal(tagwire('import', 'news.jsonl').added, 90);
const { backend, metrics } = tagwire('train', '--model', 'fmlg', '--set', 'epochs=8', '--set', 'batchSize=8');
assert.ok(metrics.microF1 > 0.9);
assert.equal(tagwire('tag').tagged, 10);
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
rmSync(folder, { recursive: true, force: true, maxRetries: 20 });
console.log(`It imports, trains on ${backend}, tags, exports and opens its window.`);
