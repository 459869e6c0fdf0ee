import { execFile } from 'node:child_process';
import { existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';
import { QUICK, corpus } from '../support/corpus';
import { NO_DNS, basic, inspectingProxy } from '../support/proxy';
import { rss, serve } from '../support/server';
import { button, notice, rows, test } from './app';

const RECORDER = join(import.meta.dirname, '../support/record-connections.cjs');
const SECRET = 'quillmereconfidential';
const NO_NAMES = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1';

/** The addresses that any of Chromium's sessions asked for, by its own log. */
function addressesIn(log) {
  const { constants, events } = JSON.parse(readFileSync(log, 'utf8'));
  const started = events.filter(
    ({ type, params }) => type === constants.logEventTypes.URL_REQUEST_START_JOB && params?.url,
  );
  return [...new Set(started.map(({ params }) => params.url))];
}

test.use({
  extras: {
    launch(path) {
      writeFileSync(path('connections'), '');
      // Playwright takes NODE_OPTIONS away from Electron, so the service's Node is given them by a script.
      writeFileSync(
        path('node'),
        `#!/bin/sh\nNODE_OPTIONS='--require "${RECORDER}"' exec "${process.execPath}" "$@"\n`,
        { mode: 0o755 },
      );
      return {
        args: [`--log-net-log=${path('chromium.json')}`, NO_NAMES],
        env: { TAGWIRE_NODE: path('node'), CONNECTIONS_FILE: path('connections'), NO_PROXY: '*', no_proxy: '*' },
      };
    },
  },
});

test.skip(process.platform === 'win32', 'It needs a shell script.');

test('a whole run with no feeds opens no connection, and prints no article or password', async ({ tagwire }) => {
  const { app, page, path } = tagwire;
  const web = await serve({ '/feed': rss([{ title: 'News' }]) });
  let printed = '';
  for (const stream of [app.process().stdout, app.process().stderr]) stream.on('data', (text) => (printed += text));

  const body = (text) => `<p>${text} ${SECRET}</p><img src="${web.url('/picture')}">`;
  await tagwire.add(
    'news.jsonl',
    corpus(120).map((article) => ({ ...article, body: body(article.body), url: web.url(`/${article.id}`) })),
  );
  await tagwire.call('train', { settings: { ...QUICK, epochs: 1 } });
  await rows(page).first().click();
  await page.keyboard.press('n');
  await page.keyboard.type('A mispeled note');
  await page.keyboard.press('Escape');
  for (const view of await page.getByRole('navigation').first().getByRole('button').all()) await view.click();
  await tagwire.willSave('note.pdf');
  await tagwire.call('exportArticles', {
    file: await tagwire.call('chooseExportFile', { format: 'pdf', name: 'note' }),
    period: 'all',
  });
  await expect(notice(page).getByRole('alert')).toHaveCount(0);
  expect([readFileSync(path('connections'), 'utf8'), web.requests]).toEqual(['', []]);

  // The recorder does see a connection that the analyst asks for.
  await tagwire.call('addFeed', { url: web.url('/feed').replace('//', `//analyst:${SECRET}@`) });
  web.close();
  expect(readFileSync(path('connections'), 'utf8')).toContain(new URL(web.url('')).host);

  await tagwire.restart(() => {
    const { constants, events } = JSON.parse(readFileSync(path('chromium.json'), 'utf8'));
    const outward = ['TCP_CONNECT', 'UDP_CONNECT', 'HOST_RESOLVER_MANAGER_JOB', 'URL_REQUEST_START_JOB'].map(
      (name) => constants.logEventTypes[name],
    );
    expect(outward).not.toContain(undefined);
    expect(events.filter(({ type }) => outward.includes(type))).toEqual([]);
    const logs = readdirSync(path('profile'), { recursive: true, encoding: 'utf8' }).filter(
      (name) => /log/i.test(name) && !name.endsWith('logs'),
    );
    expect(printed + logs.map((name) => readFileSync(path(`profile/${name}`), 'latin1')).join()).not.toContain(SECRET);
  });
});

test.describe('behind a proxy', () => {
  const FEED = 'http://wire.test/feed';
  let proxy;
  test.beforeAll(async () => {
    proxy = await inspectingProxy({ [FEED]: rss([{ title: 'News' }]) }, { signIn: basic('li', 'right') });
  });
  test.afterAll(() => proxy.close());
  test.use({
    extras: {
      launch(path) {
        writeFileSync(path('node'), `#!/bin/sh\nNODE_OPTIONS='${NO_DNS}' exec "${process.execPath}" "$@"\n`, {
          mode: 0o755,
        });
        const settings = Object.entries({ http_proxy: proxy.url, https_proxy: proxy.url, all_proxy: '', no_proxy: '' });
        return {
          args: [`--log-net-log=${path('chromium.json')}`, `--proxy-server=${proxy.url}`, NO_NAMES],
          env: {
            TAGWIRE_NODE: path('node'),
            ...Object.fromEntries(
              settings.flatMap(([name, value]) => [
                [name, value],
                [name.toUpperCase(), value],
              ]),
            ),
          },
        };
      },
    },
  });

  test('signing in adds the feed, and no session asks for anything else', async ({ tagwire }) => {
    const { app, page, path, command } = tagwire;
    await page.getByRole('navigation').first().getByRole('button', { name: 'Sources' }).click();
    await button(page, 'Add a feed').click();
    await page.getByPlaceholder('https://').fill(FEED);
    await button(page, 'Subscribe').click();
    await button(page, 'Sign in to the proxy').click();
    const dialog = page.getByRole('dialog', { name: 'Sign in to the proxy' });
    await dialog.getByLabel('User name').fill('li');
    await dialog.getByLabel('Password', { exact: true }).fill('right');
    expect([...new Set(proxy.targets)]).toEqual([FEED]);
    await button(page, 'Save').click();
    await expect(notice(page)).toContainText('1 new article');
    await expect(page.getByRole('dialog')).toHaveCount(0);

    const electron = await app.evaluate(() => process.execPath);
    await tagwire.restart(async () => {
      expect(addressesIn(path('chromium.json'))).toEqual([FEED]);
      writeFileSync(path('note.html'), '<p contenteditable>A mispeled note</p>');
      const printing = [`--print-html=${path('note.html')}`, `--print-pdf=${path('note.pdf')}`, '--no-sandbox'];
      await promisify(execFile)(electron, [...command.args, ...printing], { env: command.env });
      expect([existsSync(path('note.pdf')), addressesIn(path('chromium.json'))]).toEqual([true, []]);
    });
    expect([...new Set(proxy.targets)]).toEqual([FEED]);
  });
});
