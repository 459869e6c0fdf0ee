// Uses the command line of dist/win-unpacked under Wine, as an analyst would. Each step builds on the ones before it.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import iconv from 'iconv-lite';
import mammoth from 'mammoth';
import { assertSampleLearned, writeSampleNews } from '../sample-news.mjs';
import { root } from '../setup/shell.mjs';
import { newMachine } from './machine.mjs';

/** @typedef {import('./machine.mjs').Options} Options */

const windows = newMachine();
after(() => windows.remove());

// Within the project, the package would find the project's own node_modules.
const app = join(windows.drive, 'Program Files', 'Tagwire 新闻 (R&D)');
cpSync(join(root, 'dist', 'win-unpacked'), app, { recursive: true });

const home = join(windows.drive, 'users', userInfo().username);
const DEEP = 'Morning notes';
const deep = join(home, DEEP, ...Array.from({ length: 7 }, (_, i) => `Research and coverage for the desk 研究 ${i}`));
assert.ok(windows.pathOf(deep).length > 260);
mkdirSync(deep, { recursive: true });

/** @param {string} name */
const deepPath = (name) => windows.pathOf(join(deep, name));
const LIBRARY = { TAGWIRE_LIBRARY: deepPath('我的 library') };

/** @param {string[]} args @param {Options} [options] */
const start = (args, options) =>
  windows.run([join(app, 'tagwire.exe'), '--json', ...args], { ...options, env: { ...LIBRARY, ...options?.env } });

/** @param {string[]} args @param {Options} [options] */
async function results(args, options) {
  const { status, stdout, stderr } = await start(args, options);
  assert.equal(status, 0, stderr);
  // PowerShell reads a program's output in the console's code page, which only ASCII comes through.
  assert.doesNotMatch(stdout, /\P{ASCII}/u);
  return stdout.split('\n').flatMap((line) => (line ? [JSON.parse(line)] : []));
}

/** @param {...string} args */
const tagwire = async (...args) => (await results(args))[0];
/** @param {string} query */
const titlesOf = async (query) => (await results(['search', query])).map(({ title }) => title);

void test('doctor finds a backend, and Dawn loads', async () => {
  const { backend, unavailable } = await tagwire('doctor');
  assert.ok(backend);
  // Wine has no graphics card to give it, which is the only reason that may be given.
  for (const other of unavailable) if (other.backend === 'webgpu') assert.match(other.reason, /No graphics card/);
});

void test('it imports, trains a network and tags', async () => {
  writeSampleNews(join(deep, '新闻 1.jsonl'));
  await assertSampleLearned(tagwire, deepPath('新闻 1.jsonl'));
});

void test('the default model learns, and its file can be shared', async () => {
  const { metrics } = await tagwire('train');
  assert.ok(metrics.microF1 > 0.9);
  await tagwire('models', 'export', deepPath('模型 1.tagwire'));
  assert.ok((await tagwire('models', 'import', deepPath('模型 1.tagwire'))).id);
});

void test('it exports its suggestions as data, and reads its own workbook', async () => {
  await tagwire('export', '--out', deepPath('导出 1.csv'));
  assert.match(readFileSync(join(deep, '导出 1.csv'), 'utf8'), new RegExp(`要约 ${89 * 7919}.*并购`));
  await tagwire('export', '--out', deepPath('导出 1.xlsx'));
  const env = { TAGWIRE_LIBRARY: deepPath('other') };
  assert.equal((await results(['import', deepPath('导出 1.xlsx')], { env }))[0].added, 90);
});

void test('it writes a Word note', async () => {
  await tagwire('note', 'draft', '--language', 'zh');
  await tagwire('note', 'set', '--title', '晨报 "R&D" 100%');
  await tagwire('note', 'export', '--out', deepPath('晨报 1.docx'));
  const { value } = await mammoth.extractRawText({ path: join(deep, '晨报 1.docx') });
  assert.match(value, /晨报 "R&D" 100%[^]*(收购|profit)/);
});

void test('it backs up and restores', async () => {
  const { name } = await tagwire('backup');
  await results(['import', '-'], { input: Buffer.from('Copper smelters cut output') });
  assert.equal((await titlesOf('smelters')).length, 1);
  await tagwire('restore', name);
  assert.equal((await titlesOf('smelters')).length, 0);
  assert.equal((await titlesOf('收购')).length, 45);
  assert.equal((await tagwire('check')).sound, true);
});

// Wine takes a path of any length, so its record of the calls has to show what Windows would refuse.
void test('each long path reaches Windows in the form that lifts its limit of 260 characters', async () => {
  for (const command of ['backup', 'restore']) {
    const { status, stderr } = await start([command], { env: { WINEDEBUG: '-all,trace+file' } });
    assert.equal(status, 0);
    const opened = stderr.split('\n').filter((line) => line.includes(':CreateFileW ') && line.includes(DEEP));
    assert.ok(opened.length > 0);
    assert.equal(opened.filter((line) => !line.includes(String.raw`L"\\\\?\\`)).length, 0);
  }
});

void test('it reads a PDF, files named by a wildcard, and piped text in a Chinese code page', async () => {
  const text = 'BT /F 12 Tf 50 700 Td (Lithium carbonate prices fell for a third week) Tj ET';
  writeFileSync(
    join(deep, 'desk 1.pdf'),
    `%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj\n` +
      `3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R` +
      `/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj\n` +
      `4 0 obj <</Length ${text.length}>> stream\n${text}\nendstream endobj\ntrailer <</Root 1 0 R>>\n%%EOF`,
  );
  writeFileSync(join(deep, 'Desk 2.txt'), 'Lithium miners delay two projects');
  assert.equal((await tagwire('import', deepPath('desk ?.*'))).added, 2);
  assert.equal((await titlesOf('lithium')).length, 2);
  await results(['import', '-'], { input: iconv.encode('央行今日开展逆回购操作，市场利率小幅下行', 'gbk') });
  assert.equal((await titlesOf('逆回购')).length, 1);
});

void test('it fetches a feed whose address has & and %, with a password from the Credential Manager', async (context) => {
  const path = '/rss?desk=macro&q=%E6%96%B0%E9%97%BB';
  let issue = 0;
  const server = createServer(({ url, headers }, response) => {
    if (url !== path || headers.authorization !== `Basic ${btoa('desk:s3cret')}`)
      return void response.writeHead(401, { 'www-authenticate': 'Basic' }).end();
    response.end(`<rss><channel><item><title>Bullion report ${++issue}</title></item></channel></rss>`);
  }).listen(0, '127.0.0.1');
  context.after(() => server.close());
  await once(server, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  const env = { TAGWIRE_FEED_PASSWORD: 's3cret' };
  await results(['feeds', 'add', `http://127.0.0.1:${port}${path}`, '--user', 'desk'], { env });
  await tagwire('feeds', 'refresh');
  assert.ok((await titlesOf('bullion')).includes(`Bullion report ${issue}`) && issue > 1);
  const passwords = join(home, 'AppData', 'Local', 'Tagwire', 'Data', 'passwords', 'passwords.json');
  assert.doesNotMatch(readFileSync(passwords, 'utf8'), /s3cret/);
});

void test('it replaces a file that another program, such as a virus scanner, holds for a moment', async () => {
  const file = join(deep, 'held.csv');
  const hold = `const fs = require('fs'); fs.openSync(process.argv[1], 'w');
    const timer = setInterval(() => {
      if (fs.readdirSync(process.argv[2]).some((name) => name.endsWith('.part'))) clearInterval(timer), setTimeout(() => {}, 1000);
    }, 10);
    setTimeout(process.exit, 60000).unref();`;
  const node = join(app, 'resources', 'runtime', 'node.exe');
  const held = windows.run([node, '-e', hold, windows.pathOf(file), windows.pathOf(deep)]);
  for (let waited = 0; !existsSync(file); waited += await setTimeout(50, 50)) assert.ok(waited < 60_000);
  await tagwire('export', '--out', windows.pathOf(file)).finally(() => held);
  assert.match(readFileSync(file, 'utf8'), /收购/);
});

void test('it refuses a name that Windows cannot keep, and leaves nothing behind', async () => {
  for (const name of ['早报 08:30.docx', 'con.csv']) {
    const { status, stderr } = await start(['export', '--out', deepPath(name)]);
    assert.equal(status, 1);
    assert.match(stderr, /Windows allows none of/);
  }
  assert.doesNotMatch(readdirSync(deep).join(), /早报|con\./);
});

void test('tagwire.cmd passes on its arguments and its failure', async () => {
  /** @param {string[]} args */
  const batch = (...args) => windows.run(['cmd', '/c', 'tagwire.cmd', ...args], { cwd: app, env: LIBRARY });
  assert.match((await batch('search', '收购 要约', '--limit', '1')).stdout, /收购 合并/);
  assert.equal((await batch('restore', 'none')).status, 1);
  assert.equal((await start(['restore', 'none'])).status, 1);
});

void test('its own library is not where OneDrive syncs, even when it starts there', async () => {
  const oneDrive = join(home, 'OneDrive - 公司');
  mkdirSync(oneDrive);
  await results(['backup'], { cwd: oneDrive, env: { TAGWIRE_LIBRARY: '', OneDrive: windows.pathOf(oneDrive) } });
  assert.deepEqual(readdirSync(oneDrive), []);
  assert.ok(existsSync(join(home, 'AppData', 'Local', 'Tagwire', 'Data', 'library', 'library.sqlite')));
});
