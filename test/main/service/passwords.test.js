import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readFileSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { DATA_FOLDER, PASSWORD_FILE } from '../../../src/main/data-folders';
import { Problem } from '../../../src/shared/problem';
import { answer, rss, serve } from '../../support/server';
import { PROGRAM_FOLDER, freshService, problem, workspace } from '../../support/workspace';

beforeEach(() => rmSync(dirname(PASSWORD_FILE), { recursive: true, force: true }));

/** The files under these folders that hold any of the tests' passwords. */
const holders = (...folders) =>
  folders
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter((file) => statSync(file).isFile() && readFileSync(file).includes('hunter'));

/** `sent` refreshes, and gives the login that each feed then sent, or why it failed. */
async function wire() {
  const web = await serve({ '/feed': rss([{ title: 'News' }]) });
  onTestFinished(web.close);
  async function sent({ api }) {
    const before = web.requests.length;
    const { feeds } = await api.refreshFeeds({});
    const logins = web.requests.slice(before).map(({ headers }) => atob(headers.authorization?.slice(6) ?? ''));
    return [...logins, ...feeds.flatMap(({ error }) => error?.code ?? [])].join();
  }
  return { web, sent, url: web.url('/feed') };
}

function keychainInMemory() {
  const items = new Map();
  const unlessLocked =
    (action) =>
    async (...args) => {
      if (keychain.fault) throw new Problem(keychain.fault);
      return action(...args);
    };
  const keychain = {
    held: () => [...items.values()],
    api: {
      get: unlessLocked((account) => items.get(account) ?? null),
      set: unlessLocked((account, password) => Boolean(items.set(account, password))),
      delete: unlessLocked((account) => void items.delete(account)),
    },
    close() {},
  };
  return keychain;
}

const open = (folder, keychain, options) =>
  freshService(undefined, {
    folder,
    proxyFor: () => '',
    ...(keychain && { openKeychain: () => keychain }),
    ...options,
  });
const login = (password) => ({ user: 'me', password });

test.each(['a keychain', 'a file'])(
  'a password is in %s alone, outlasts a restore, and goes with its feed',
  async (place) => {
    const [{ url, sent }, folder] = [await wire(), workspace().path('library')];
    const keychain = place === 'a keychain' ? keychainInMemory() : undefined;
    const service = open(folder, keychain);
    const { api } = service;
    const { id: feed } = await api.addFeed({ url: url.replace('//', '//me:hunter1@') });
    const { name } = await api.backUp({});
    await api.changeFeed({ feed, login: login('hunter2') });
    await api.restoreBackup({ name });
    expect(await sent(service)).toBe('me:hunter2');
    expect([holders(folder, DATA_FOLDER), keychain?.held()]).toEqual(
      keychain ? [[], ['hunter2']] : [[PASSWORD_FILE], undefined],
    );
    if (process.platform !== 'win32')
      expect([PASSWORD_FILE, dirname(PASSWORD_FILE)].map((path) => statSync(path).mode & 0o777)).toEqual([
        0o600, 0o700,
      ]);

    await api.removeFeed({ feed });
    expect([...holders(folder, DATA_FOLDER), ...(keychain?.held() ?? [])]).toEqual([]);
    await api.restoreBackup({ name });
    expect(await sent(service)).toBe('passwordMissing');
    await api.changeFeed({ feed, login: login('hunter3') });
    await api.changeFeed({ feed, login: null });
    expect([await sent(service), ...holders(folder, DATA_FOLDER), ...(keychain?.held() ?? [])]).toEqual(['']);
  },
);

test('other libraries and copies keep their own passwords, and a moved library takes its own along', async () => {
  const [{ url, sent }, { path }, keychain] = [await wire(), workspace(), keychainInMemory()];
  const [first, other, copy, moved] = ['first', 'other', 'copy', 'moved'].map((name) => open(path(name), keychain));
  const { id: feed } = await first.api.addFeed({ url, login: login('hunter1') });
  await other.api.addFeed({ url, login: login('hunter2') });
  await first.close();
  cpSync(path('first'), path('copy'), { recursive: true });
  expect([await sent(copy), await sent(other)]).toEqual(['me:hunter1', 'me:hunter2']);
  await copy.api.changeFeed({ feed, login: login('hunter3') });
  expect(await sent(copy)).toBe('me:hunter3');
  await copy.api.removeFeed({ feed });

  renameSync(path('first'), path('moved'));
  expect(await first.api.feeds({})).toEqual([]);
  expect(await sent(moved)).toBe('me:hunter1');
  await moved.api.removeFeed({ feed });
  expect(keychain.held()).toEqual(['hunter2']);
});

test('a locked keychain is named as the cause, and gets what it missed once it is unlocked', async () => {
  const [{ url, sent }, folder, keychain] = [await wire(), workspace().path('library'), keychainInMemory()];
  const service = open(folder, keychain);
  const { id: feed } = await service.api.addFeed({ url, login: login('hunter1') });
  await service.close();
  keychain.fault = 'keychainLocked';
  expect(await sent(service)).toBe('keychainLocked');
  await service.api.changeFeed({ feed, login: login('hunter2') });
  expect([await sent(service), keychain.held()]).toEqual(['me:hunter2', ['hunter1']]);
  await service.close();
  keychain.fault = undefined;
  expect(await sent(service)).toBe('me:hunter2');
  expect([keychain.held(), holders(folder, DATA_FOLDER)]).toEqual([['hunter2'], []]);
});

test('a password that cannot be saved adds no feed, and a damaged file is neither quoted nor overwritten', async () => {
  const { url } = await wire();
  mkdirSync(dirname(PASSWORD_FILE));
  writeFileSync(PASSWORD_FILE, '{"password": hunter1');
  const { api } = open(workspace().path('library'));
  const error = await api.addFeed({ url, login: login('hunter2') }).catch((thrown) => thrown);
  expect(error).toMatchObject(problem('passwordFileDamaged'));
  expect([error.message.includes('hunter'), await api.feeds({}), readFileSync(PASSWORD_FILE, 'utf8')]).toEqual([
    false,
    [],
    '{"password": hunter1',
  ]);
});

test('passwords in an OPML file’s addresses and titles stay out of the library', async () => {
  const [{ url, sent }, folder] = [await wire(), workspace().path('library')];
  const service = open(folder);
  const opml = `<opml><body><outline text="feed:https://me:hunter1@wire.example/" xmlUrl="${url.replace('//', '//:hunter1@')}"/>
    <outline text="ftp://me:hunter2@x" xmlUrl="ftp://me:hunter2@x"/></body></opml>`;
  expect(await service.api.importOpml({ file: service.file('a.opml', opml) })).toMatchObject({
    added: 1,
    skipped: [{ where: 'ftp://x' }],
  });
  expect([await sent(service), holders(folder)]).toEqual([':hunter1', []]);
});

test('full articles are fetched with the password', async () => {
  const { web, url } = await wire();
  Object.assign(web.pages, { '/feed': rss([{ title: 'News', link: '/page' }]), '/page': answer(404) });
  await open(workspace().path('library')).api.addFeed({ url, login: login('hunter1'), fullText: true });
  expect(web.requests.at(-1)).toMatchObject({
    url: '/page',
    headers: { authorization: `Basic ${btoa('me:hunter1')}` },
  });
});

// Only on Linux can the real keychain's process be pointed away from the developer's keychain.
describe.runIf(process.platform === 'linux')('the system’s keychain', () => {
  function onBus(socket) {
    vi.stubEnv('DBUS_SESSION_BUS_ADDRESS', `unix:path=${socket}`).stubEnv('TAGWIRE_KEYCHAIN', '');
    onTestFinished(() => void vi.unstubAllEnvs());
  }

  test('where there is none, is not stood in for by the kernel’s keyring', async () => {
    const [{ url, sent }, { path }] = [await wire(), workspace()];
    onBus(path('no-bus'));
    const service = open(path('library'));
    await service.api.addFeed({ url, login: login('hunter1') });
    await service.close();
    expect([await sent(service), JSON.parse(readFileSync(PASSWORD_FILE, 'utf8')).entries]).toMatchObject([
      'me:hunter1',
      [{ password: 'hunter1', staysInFile: true }],
    ]);
  });

  test('where it hangs, fails only the feeds that need it', async () => {
    const [{ web, url, sent }, { path }] = [await wire(), workspace()];
    const before = open(path('library'), keychainInMemory());
    web.pages['/free'] = rss([]);
    await before.api.addFeed({ url, login: login('hunter1') });
    await before.api.addFeed({ url: web.url('/free') });
    await before.close();
    const silent = createServer((socket) => socket.resume());
    await once(silent.listen(path('bus')), 'listening');
    onTestFinished(() => void silent.close());
    onBus(path('bus'));
    expect(await sent(open(path('library'), undefined, { timeoutSeconds: 2 }))).toBe(',keychainLocked');
  });
});

describe('a library of the third format', () => {
  const DAILY = '20260101T000000000Z-daily.sqlite';

  /** With a feed, the remains of removed ones, backups of both sorts, and a log that a crash has left. */
  function released(url) {
    const { path } = workspace();
    mkdirSync(path('made/backups'), { recursive: true });
    cpSync(join(import.meta.dirname, '../../fixtures/format-3/library.sqlite'), path('made/library.sqlite'));
    const db = new Database(path('made/library.sqlite'));
    db.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF; DELETE FROM feeds');
    for (let id = 100; id < 140; id++) {
      db.prepare("INSERT INTO sources VALUES (?, 'feed', ?)").run(id, `Wire ${id}`);
      const address = id === 100 ? url : `${url}/${id}`;
      db.prepare(
        "INSERT INTO feeds (source_id, url, first_url, untitled, minutes, due_at, user, password) VALUES (?, ?, ?, 0, 30, 0, 'me', ?)",
      ).run(id, address, address, id === 100 ? 'hunter1' : 'hunter-removed'.repeat(30));
    }
    db.prepare('VACUUM INTO ?').run(path('made/backups/20251231T000000000Z-manual.sqlite'));
    db.exec('DELETE FROM feeds WHERE source_id > 100');
    db.prepare('VACUUM INTO ?').run(path(`made/backups/${DAILY}`));
    db.pragma('wal_checkpoint(TRUNCATE)');
    for (const name of ['replaced.sqlite', '77.part'])
      cpSync(path('made/library.sqlite'), path(`made/backups/20251230T000000000Z-${name}`));
    db.exec("UPDATE feeds SET password = 'hunter2'");
    cpSync(path('made'), path('library'), { recursive: true });
    db.close();
    expect(holders(path('library'))).toHaveLength(6);
    return path;
  }

  test('gives up its passwords, and so do its backups, which still log in', async () => {
    const [{ url, sent }, keychain] = [await wire(), keychainInMemory()];
    const path = released(url);
    const service = open(path('library'), keychain);
    expect([await sent(service), keychain.held()]).toEqual(['me:hunter2', ['hunter2']]);
    expect(holders(path('library'), DATA_FOLDER)).toEqual([]);
    const upgrade = (await service.api.backups({})).find(({ reason }) => reason === 'upgrade');
    for (const name of [upgrade.name, DAILY, '20251230T000000000Z-replaced.sqlite']) {
      await service.api.restoreBackup({ name });
      expect([await sent(service), await service.api.overview({})]).toMatchObject(['me:hunter2', { articles: 169 }]);
    }

    // One that was kept elsewhere meanwhile.
    cpSync(path(`made/backups/${DAILY}`), path(`library/backups/${DAILY}`));
    await service.api.restoreBackup({ name: DAILY });
    expect(holders(path('library'))).toEqual([]);
    expect(await sent(service)).toBe('me:hunter1');
  });

  test('keeps its passwords while they cannot be saved elsewhere', async () => {
    const { url, sent } = await wire();
    const service = open(released(url)('library'));
    writeFileSync(dirname(PASSWORD_FILE), '');
    await expect(service.api.feeds({})).rejects.toMatchObject(problem('passwordFileUnusable'));
    rmSync(dirname(PASSWORD_FILE));
    expect(await sent(service)).toBe('me:hunter2');
  });

  test('loses none to a kill before or after the passwords are saved, or among the backups, or to two upgrades at once', async () => {
    const { url, sent } = await wire();
    const killer = workspace().file(
      'kill.cjs',
      `const fs = require('node:fs'), { renameSync } = fs;
      let left = Number(process.env.KILL_AT);
      const step = () => --left === 0 && process.kill(process.pid, 'SIGKILL');
      fs.renameSync = (...paths) => (step(), renameSync(...paths), step());`,
    );
    const upgrade = (folder, step) =>
      once(
        spawn(process.execPath, ['-r', killer, join(PROGRAM_FOLDER, 'cli.js'), '--library', folder, 'feeds', 'list'], {
          env: { ...process.env, KILL_AT: step },
        }),
        'exit',
      );
    for (const steps of [[1], [2], [5], [0, 0]]) {
      const folder = released(url)('library');
      const endings = await Promise.all(steps.map((step) => upgrade(folder, step)));
      expect(endings).toEqual(steps.map((step) => (step ? [null, 'SIGKILL'] : [0, null])));
      const service = open(folder);
      expect([await sent(service), holders(folder)]).toEqual(['me:hunter2', []]);
      expect((await service.api.backups({})).length).toBeGreaterThanOrEqual(4);
    }
  });
});
