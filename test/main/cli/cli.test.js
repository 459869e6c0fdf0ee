import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { QUICK, corpus, withoutTags } from '../../support/corpus';
import { enginesOf, isRunning } from '../../support/processes';
import { PROGRAM_FOLDER, workspace } from '../../support/workspace';

const CLI = join(PROGRAM_FOLDER, 'cli.js');

function setUp() {
  const { path, file } = workspace();
  const options = { env: { ...process.env, TAGWIRE_LIBRARY: path('library') }, encoding: 'utf8', maxBuffer: 2 ** 28 };
  const run = (...args) => spawnSync(process.execPath, [CLI, ...args], options);
  function json(...args) {
    const { status, stdout, stderr } = run(...args, '--json');
    expect(status, stderr).toBe(0);
    return stdout
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  }
  return { path, file, run, json, start: (...args) => spawn(process.execPath, [CLI, ...args], options) };
}

test('the whole job', () => {
  const { path, file, run, json } = setUp();
  expect(json('import', file('train.jsonl', corpus(120)), '--split', 'train')).toMatchObject([
    { added: 120, updated: 0, unchanged: 0, skipped: [] },
  ]);
  json('import', file('test.jsonl', corpus(40, 2)), '--split', 'test');
  const settings = Object.entries(QUICK).flatMap(([name, value]) => ['--set', `${name}=${value}`]);
  const [diagnosis] = json('doctor');
  const [{ id, backend, seconds }] = json('train', '--model', 'fmlg', '--seed', '3', ...settings);
  expect(seconds).toBeGreaterThan(0);
  expect(diagnosis).toMatchObject({ backend, device: expect.any(String) });
  expect(diagnosis.timings[0].backend).toBe(backend);

  const [metrics] = json('evaluate', id);
  expect(metrics.microF1).toBeGreaterThan(0.9);
  expect(metrics.labels.find(({ name }) => name === '并购')).toMatchObject({ trainCount: 30, support: 10 });

  const fresh = file('new.jsonl', withoutTags(corpus(4, 3)));
  const predictions = json('predict', fresh, '--model', path(`library/models/${id}.tagwire`));
  expect(predictions).toMatchObject(corpus(4, 3).map(({ id: own, labels }) => ({ id: own, labels })));
  expect(Object.keys(predictions[0].scores)).toHaveLength(3);
  expect(json('search')).toHaveLength(160);

  json('import', fresh);
  expect(json('tag')).toMatchObject([{ model: id, articles: 4, tagged: 3 }]);
  expect(json('search', '-is:reviewed', 'tag:并购', '--limit', '5')).toMatchObject([
    { id: 's3-1', url: null, published: null, labels: [], suggested: ['并购'] },
  ]);
  expect(run('export', 'is:suggested', '--out', path('out.csv')).stdout).toContain('Wrote 3 articles');
  expect(readFileSync(path('out.csv'), 'utf8')).toContain('"s3-1"');
  expect(json('search', '--library', path('another'))).toEqual([]);
});

test.each([
  [['import', 'missing.csv'], /missing.csv cannot be read/],
  [['train'], /no tagged articles/],
  [['train', '--model', '../x'], /no model kind/],
  [['evaluate'], /no trained model/],
  [['tag', 'nothing'], /no model “nothing”/],
  [['search', '--limt', '3'], /no such option/],
  [['imprt'], /unknown command/],
])('%j fails with its cause on standard error', (args, message) => {
  expect(setUp().run(...args)).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(message) });
});

test('after a kill the library is sound, and the same import completes it', async () => {
  const { path, file, json, start } = setUp();
  json('search');
  const big = file('big.jsonl', corpus(8000));
  const db = new Database(path('library/library.sqlite'));
  const child = start('import', big);
  await expect
    .poll(() => db.prepare('SELECT count(*) FROM articles').pluck().get(), { interval: 5, timeout: 60_000 })
    .toBeGreaterThan(0);
  child.kill('SIGKILL');
  await once(child, 'exit');
  expect(db.pragma('integrity_check', { simple: true })).toBe('ok');
  expect(json('import', big)[0].added).toBeLessThan(8000);
  expect(db.prepare('SELECT count(*), count(split), count(reviewed_through) FROM articles').raw().get()).toEqual([
    8000, 8000, 8000,
  ]);
  db.close();
});

test.runIf(process.platform === 'linux')('the engine ends when its parent is killed', async () => {
  const { file, json, start } = setUp();
  json('import', file('a.jsonl', corpus(200)));
  const child = start('train', '--set', 'epochs=1000', '--set', 'patience=1000');
  await once(child.stderr, 'data');
  const [engine] = enginesOf(child.pid);
  expect(isRunning(engine)).toBe(true);
  child.kill('SIGKILL');
  await expect.poll(() => isRunning(engine), { timeout: 30_000 }).toBe(false);
});

test('rules, the watchlist and a saved report work with no model', () => {
  const { file, path, run, json } = setUp();
  const table = file('a.csv', 'What|Themes\n宁德时代拟收购锂矿|\nCATL buys a mine|a/b\nWeather|\n');
  expect(run('import', table).stderr).toContain('--column HEADER=title');
  const flags = ['--column', 'What=title', '--column', 'Themes=tags', '--tag-separator', '/'];
  expect(json('import', table, ...flags, '--preview')).toMatchObject([{ rows: 3, tagSeparator: '/' }]);
  expect(json('import', table, ...flags)).toMatchObject([{ added: 3 }]);
  json('companies', 'add', '宁德时代', '--alias', 'CATL', '--ticker', '300750');
  json('rules', 'add', 'deals', '收购');
  json('tags', 'rename', 'deals', '并购');
  expect(json('search', 'company:300750')).toMatchObject([{ suggested: ['并购'] }, { labels: ['a', 'b'] }]);
  json('export', 'is:watched', '--group-by', 'company', '--save', 'Morning', '--out', path('first.md'));
  expect(json('reports', 'run', 'Morning', '--out', path('again.md'))).toMatchObject([{ articles: 2 }]);
  expect(readFileSync(path('again.md'), 'utf8')).toContain('## 宁德时代 (2)');
});

test('a failed export saves nothing, two at once share no story, and the last can be written again', async () => {
  const { file, path, run, json, start } = setUp();
  json('import', file('a.jsonl', [{ title: 'Oil rises', body: 'TheBody' }, { title: 'Oil falls' }, { title: 'Gold' }]));
  json('export', 'oil', '--period', 'sinceLast', '--no-excerpts', '--save', 'macro', '--out', path('first.md'));
  expect(run('export', 'tag:Energy', '--save', 'macro', '--out', path('x.xyz')).status).toBe(1);
  expect(json('reports', 'list')).toMatchObject([{ name: 'macro', setup: { query: 'oil' } }]);
  expect(json('reports', 'run', 'macro', '--again', '--out', path('again.csv'))).toMatchObject([{ articles: 2 }]);
  expect(readFileSync(path('again.csv'), 'utf8')).not.toContain('TheBody');

  const names = ['one.jsonl', 'two.jsonl'];
  const exits = names.map((name) =>
    once(start('export', '--period', 'sinceLast', '--no-excerpts', '--out', path(name)), 'exit'),
  );
  expect((await Promise.all(exits)).map(([code]) => code)).toEqual([0, 0]);
  expect(names.map((name) => readFileSync(path(name), 'utf8').split('\n').length - 1).sort((a, b) => a - b)).toEqual([
    0, 3,
  ]);
  expect(json('export', '--again', '--out', path('again.html'))).toMatchObject([{ articles: 3 }]);
  expect(readFileSync(path('again.html'), 'utf8')).not.toContain('TheBody');
});
