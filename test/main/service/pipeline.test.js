import { spawnSync } from 'node:child_process';
import { copyFileSync, cpSync, truncateSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { tryLock } from '../../../src/main/library/db/locks';
import { startSweep } from '../../../src/main/library/pipeline/sweeps';
import { openService } from '../../../src/main/service';
import { Queries } from '../../../src/main/service/runtime/queries';
import { Problem } from '../../../src/shared/problem';
import { corpus, jsonLines, withoutTags } from '../../support/corpus';
import { derivedData, discardDerivedData } from '../../support/derived';
import { imported, openedLibrary, reading, row } from '../../support/libraries';
import { PROGRAM_FOLDER, freshService, problem, workspace } from '../../support/workspace';

const UNTAGGED = 900;
let [template, first, second] = [];

beforeAll(async () => {
  template = await mkdtemp(join(tmpdir(), 'tagwire-test-'));
  const service = openService({
    folder: join(template, 'library'),
    programFolder: PROGRAM_FOLDER,
    starterFolder: undefined,
  });
  const { api } = service;
  async function add(articles) {
    const file = join(template, `${articles[0].id}.jsonl`);
    await writeFile(file, jsonLines(articles));
    await api.importFiles({ files: [file] });
  }
  await add(corpus(48));
  first = (await api.train({ kind: 'linear' })).id;
  await add([...corpus(24, 3), ...withoutTags(corpus(UNTAGGED, 2))]);
  second = (await api.train({ kind: 'linear' })).id;
  await service.close();
});
afterAll(() => rm(template, { recursive: true, force: true }));

/** A library that `second` has tagged. */
function trained(onEvent, options) {
  const folder = workspace().path('library');
  cpSync(join(template, 'library'), folder, { recursive: true });
  return { folder, ...freshService(onEvent, { folder, ...options }) };
}

const modelsIn = (folder) => [...new Set(derivedData(folder).suggestions.map((suggestion) => suggestion.at(-1)))];

/** Puts `around` between the service and its threads' computing of each batch of suggestions. */
function interceptBatches(around) {
  const { laneFor } = Queries.prototype;
  const spy = vi.spyOn(Queries.prototype, 'laneFor').mockImplementation(function (name) {
    const lane = laneFor.call(this, name);
    const { remote } = lane.thread;
    const computeStage = (stage, keys, scopes) => {
      const compute = () => remote.computeStage(stage, keys, scopes);
      return stage === 'suggestions' ? around(keys, compute) : compute();
    };
    const intercepted = new Proxy(remote, {
      get: (_, call) => (call === 'computeStage' ? computeStage : remote[call]),
    });
    return { ...lane, thread: { ...lane.thread, remote: intercepted } };
  });
  onTestFinished(() => spy.mockRestore());
}

async function expectSameAsRebuilt({ api, folder, path }) {
  const finishQueue = () => api.exportArticles({ file: path('all.jsonl') });
  await finishQueue();
  const derived = derivedData(folder);
  expect(derived.queued).toEqual([]);
  discardDerivedData(folder);
  await finishQueue();
  expect(derivedData(folder)).toEqual(derived);
}

test('a cancelled activation is only paused, and the next command finishes it', async () => {
  const { api, add, close, folder } = trained();
  let batches = 0;
  interceptBatches(async (_, compute) => {
    if (++batches === 2) await api.cancel({ kind: 'tag' });
    return compute();
  });
  await expect(api.activateModel({ model: first })).rejects.toMatchObject(problem('taggingPaused'));
  expect(await api.backlog({})).toMatchObject({ paused: true });
  await close();
  expect(modelsIn(folder)).toHaveLength(2);
  expect((await api.backlog({})).articles).toBeGreaterThan(UNTAGGED / 3);

  expect(await add('today.jsonl', withoutTags(corpus(8, 4)))).toMatchObject({ tagged: 6, notes: [] });
  expect([modelsIn(folder), await api.backlog({})]).toEqual([[first], { articles: 0, paused: false }]);
});

test('changes made while a batch is being scored end as if they had come first', async () => {
  const service = trained();
  const { api, add, folder } = service;
  const meanwhile = [
    () => add('today.jsonl', withoutTags(corpus(8, 4))),
    () => api.setThreshold({ tag: 'earnings', shift: 0.4 }),
    () => api.deleteTag({ tag: '并购' }),
  ];
  const changes = [];
  interceptBatches(async (_, compute) => {
    const computed = await compute();
    const change = meanwhile.shift();
    if (change) await Promise.race([changes[changes.push(change()) - 1], setTimeout(50)]);
    return computed;
  });
  await api.activateModel({ model: first });
  await Promise.all(changes);
  expect([meanwhile, modelsIn(folder)]).toEqual([[], [first]]);
  expect((await api.tags({})).map(({ name }) => name)).not.toContain('并购');
  await expectSameAsRebuilt(service);

  await api.undo({});
  expect(await api.search({ query: 'tag:并购 is:suggested' })).not.toEqual([]);
  await expectSameAsRebuilt(service);
});

test('an article that fails three times is set aside and reported, and the next sweep tries it again', async () => {
  const notices = [];
  const { api, folder } = trained(({ message }) => message && notices.push(message));
  const [poison] = await api.search({ query: 'is:suggested', limit: 1 });
  let [isBroken, triedAlone] = [true, 0];
  interceptBatches((keys, compute) => {
    if (!isBroken || !keys.includes(poison)) return compute();
    if (keys.length === 1) triedAlone++;
    throw new Problem('engineCrashed', { cause: 'SIGSEGV' });
  });
  await api.activateModel({ model: first });
  expect([triedAlone, notices]).toEqual([3, [{ code: 'articlesSetAside', values: { count: 1 } }]]);
  expect([modelsIn(folder), derivedData(folder).queued]).toEqual([[first], [['suggestions', poison]]]);
  expect(await api.backlog({})).toMatchObject({ articles: 0 });

  isBroken = false;
  await api.tag({});
  expect(derivedData(folder).queued).toEqual([]);
  expect(await api.search({ query: 'is:suggested', limit: 1 })).toEqual([poison]);
});

test('an engine that fails on everything sets no article aside', async () => {
  const { api, folder } = trained();
  interceptBatches(() => Promise.reject(new Problem('engineCrashed', { cause: 'SIGSEGV' })));
  await expect(api.activateModel({ model: first })).rejects.toMatchObject(problem('engineCrashed'));
  expect([modelsIn(folder), derivedData(folder).queued.length]).toEqual([[second], 1]);
});

test('a damaged model holds up neither rules nor reports, and its articles are tagged once another is in use', async () => {
  const notices = [];
  const { api, add, find, folder, path } = trained(({ message }) => message && notices.push(message.code));
  await api.saveRule({ tag: 'ruled', query: 'quillmere' });
  truncateSync(join(folder, 'models', `${second}.tagwire`), 200);
  const { notes } = await add('b.jsonl', [{ title: 'Quillmere profit revenue quarter margin' }]);
  expect(notes).toMatchObject([{ code: 'importNotTagged', values: { cause: { code: 'modelDamaged' } } }]);
  const suggested = async () => (await find('quillmere'))[0].suggested.map(({ name }) => name);
  expect(await suggested()).toEqual(['ruled']);
  expect(await api.exportArticles({ file: path('a.csv'), query: 'quillmere' })).toMatchObject({ articles: 1 });
  expect(notices).toEqual(['notAllTagged']);

  await api.activateModel({ model: first });
  expect(await suggested()).toEqual(['earnings', 'ruled']);
});

test('a running import’s articles wait, and a killed one’s are taken up', async () => {
  const { api, folder, path } = trained();
  const other = openedLibrary(folder);
  const importer = await reading(other, [row('a', undefined, { body: 'profit revenue quarter margin results' })]);
  const suggested = async () =>
    (await api.exportArticles({ file: path('a.csv'), query: 'Headline tag:earnings' })).articles;
  expect(await suggested()).toBe(0);
  // All that a kill leaves is the row, without its lock.
  await rm(join(folder, 'imports'), { recursive: true });
  expect(await suggested()).toBe(1);
  await importer.undo();
});

test('an article whose review is taken back gets the suggestions that it was spared', async () => {
  const { api, act } = trained();
  const [key] = await api.search({ query: 'confirmed:earnings', limit: 1 });
  await act(key, { type: 'decide', tag: 'earnings', verdict: 'undecide' });
  await act(key, { type: 'reopen' });
  expect((await api.articles({ keys: [key] }))[0].suggested).toMatchObject([{ name: 'earnings' }]);
});

test('tagging with a model file adds it once, and makes it the active model', async () => {
  const { api, folder, path } = trained();
  copyFileSync(join(folder, 'models', `${first}.tagwire`), path('theirs.tagwire'));
  const result = await api.tag({ model: path('theirs.tagwire') });
  expect(result).toMatchObject({ articles: UNTAGGED, tagged: expect.toSatisfy((count) => count > UNTAGGED / 2) });
  expect(await api.tag({ model: path('theirs.tagwire') })).toEqual(result);
  expect((await api.models({})).map(({ active }) => active)).toEqual([true, false, false]);
  expect(modelsIn(folder)).toEqual([result.model]);
});

test('in the app a change returns at once, the window hears what changed, and a sweep never alerts', async () => {
  const events = [];
  const { api, add } = trained((event) => events.push(event), { scheduled: true });
  await api.saveView({ name: 'Deals', query: 'tag:deals', notify: true });
  events.length = 0;
  await api.saveRule({ tag: 'deals', query: 'merger' });
  await vi.waitFor(() => expect(events.map(({ topic }) => topic)).toContain('articles'), 20_000);
  expect(await api.search({ query: 'tag:deals' })).toEqual(await api.search({ query: 'merger' }));
  await add('today.jsonl', [{ title: 'Quillmere merger agreed' }]);
  expect(events.filter(({ type }) => type === 'matches')).toMatchObject([{ view: 'Deals', stories: 1 }]);
});

test('while another process is the runner, a call waits for it, and takes over if it goes', async () => {
  const { api, folder } = trained();
  const lock = tryLock(join(folder, 'pipeline.lock'));
  const activation = api.activateModel({ model: first });
  await vi.waitFor(async () => expect(await api.jobs({})).toMatchObject([{ fraction: 0 }]), 60_000);
  expect([modelsIn(folder), (await api.backlog({})).articles]).toEqual([[second], UNTAGGED + 72]);
  lock.release();
  await activation;
  expect(modelsIn(folder)).toEqual([first]);
});

test('a command does not wait for ever for a runner that is suspended', () => {
  const { folder, path } = trained();
  const library = openedLibrary(folder);
  startSweep(library, 'suggestions');
  const lock = tryLock(join(folder, 'pipeline.lock'));
  const command = [join(PROGRAM_FOLDER, 'cli.js'), '--library', folder, 'export', '--out', path('a.csv')];
  const { status, stderr } = spawnSync(process.execPath, command, {
    env: { ...process.env, TAGWIRE_WAIT_SECONDS: '1' },
  });
  lock.release();
  expect([status, String(stderr)]).toEqual([1, expect.stringContaining('Another Tagwire is tagging')]);
});

test('in the app a report waits until a sweep has passed its articles, and no longer', async () => {
  const { api, folder, path } = trained(undefined, { scheduled: true });
  let goOn;
  const held = new Promise((resolve) => (goOn = resolve));
  let batches = 0;
  interceptBatches((_, compute) => (++batches > 1 ? held.then(compute) : compute()));
  const activation = api.activateModel({ model: first });
  await vi.waitFor(() => expect(batches).toBe(2), 60_000);
  await api.exportArticles({ file: path('newest.csv'), keys: [UNTAGGED + 72] });
  expect(modelsIn(folder)).toHaveLength(2);
  const whole = api.exportArticles({ file: path('all.csv') }).then(() => modelsIn(folder));
  await setTimeout(300).then(goOn);
  expect(await whole).toEqual([first]);
  await activation;
});

test('the app notices what a command has changed, and then falls quiet', async () => {
  const events = [];
  const { api, path } = freshService(({ type, topic }) => type === 'changed' && !topic && events.push(type), {
    scheduled: true,
  });
  await api.overview({});
  await imported(openedLibrary(path('library')), [row('a')]);
  await vi.waitFor(() => expect(events).toHaveLength(1), 20_000);
  expect(await api.counts({ queries: [''] })).toEqual([1]);
  await setTimeout(2500);
  expect(events).toHaveLength(1);
});

test('a rule is stored once, and one with nothing to look for is refused', async () => {
  const { api } = freshService();
  for (const query of ['', ' ', '(', '()', '(()) ()'])
    await expect(api.saveRule({ tag: 'oil', query }), query).rejects.toMatchObject(problem('emptyRule'));
  for (let time = 0; time < 2; time++) await api.saveRule({ tag: 'oil', query: 'crude' });
  expect(await api.rules({})).toMatchObject([{ query: 'crude' }]);
});

test('a company is found alike in stored articles and in new ones', async () => {
  const { api, add } = freshService();
  const articles = (n) => [
    { title: `Harrowfen Bank rises ${n}` },
    { title: `Floods in Harrowfen`, body: `Bank holiday ${n}` },
  ];
  await add('a.jsonl', articles('early'));
  await api.saveCompany({ name: 'Harrowfen Bank', aliases: [], tickers: [] });
  await add('b.jsonl', articles('late'));
  expect(await api.search({ query: 'is:watched' })).toEqual([3, 1]);
});

test('an upgrade finishes what the released version left half done', async () => {
  const { api, path } = freshService();
  cpSync(join(import.meta.dirname, '../../fixtures/format-3'), path('library'), { recursive: true });
  const db = new Database(path('library/library.sqlite'));
  const key = Number(
    db.prepare('SELECT max(article_id) FROM open_suggestions WHERE model_id IS NOT NULL').pluck().get(),
  );
  db.exec(`DELETE FROM suggestions WHERE article_id = ${key}; INSERT INTO unwelcomed VALUES (${key});
    UPDATE suggestions SET model_id = 'cancelled' WHERE article_id % 2`);
  const active = db.prepare("SELECT value FROM settings WHERE name = 'activeModel'").pluck().get();
  db.close();
  await api.exportArticles({ file: path('all.jsonl') });
  expect(modelsIn(path('library'))).toEqual([active]);
  expect(await api.search({ query: 'confidence:>0' })).toContain(key);
});

test('a library that is written to between two checks is still sound', async () => {
  const { api, add } = freshService();
  for (let round = 0; round < 3; round++) {
    for (let seed = 0; seed < 8; seed++) await add('a.jsonl', corpus(2, 10 * round + seed));
    await expect(api.checkLibrary({})).resolves.toBeUndefined();
  }
});
