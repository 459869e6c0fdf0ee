import { writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect } from '@playwright/test';
import { catalogue, filingsAddress } from '../../src/shared/catalogue';
import { NO_DNS, basic, certificate, inspectingProxy, ntlm } from '../support/proxy';
import { answer, rss } from '../support/server';
import { button, test } from './app';

const NAMES = ['http_proxy', 'https_proxy', 'all_proxy', 'no_proxy'];
const NO_PROXIES = Object.fromEntries(NAMES.flatMap((name) => [name, name.toUpperCase()]).map((name) => [name, '']));

test.use({
  extras: {
    launch(path) {
      const script = `#!/bin/sh\nNODE_OPTIONS='${NO_DNS}' exec "${process.execPath}" "$@"\n`;
      writeFileSync(path('node'), script, { mode: 0o755 });
      return {
        args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
        env: { TAGWIRE_NODE: path('node'), ...NO_PROXIES },
      };
    },
  },
});

test.skip(process.platform === 'win32', 'It needs a shell script.');

/** Stands in for the system's settings: its proxy, and its trust in the firm's certificate, which Node does not share. */
async function office({ app, path }, pages, options) {
  const tls = certificate(path);
  const proxy = await inspectingProxy(pages, { tls, ...options });
  await app.evaluate(
    ({ app: own, session }, [proxyRules, trusted]) => {
      own.on('session-created', (made) =>
        made.setCertificateVerifyProc(({ certificate: { data } }, say) => say(data === trusted ? 0 : -3)),
      );
      return session.defaultSession.setProxy({ proxyRules });
    },
    [proxy.url, tls.cert.toString()],
  );
  return proxy;
}

async function signIn(page, user, password) {
  await button(page, 'Sign in to the proxy').click();
  await expect(page.getByLabel('User name')).toBeFocused();
  await page.keyboard.type(user);
  await page.getByLabel('Password', { exact: true }).last().fill(password);
  await button(page, 'Save').click();
}

test('a new analyst behind an NTLM proxy subscribes from the catalogue', async ({ tagwire }) => {
  const { page } = tagwire;
  const [fed, , ecb] = catalogue('en');
  const gate = (request, response) =>
    (request.headers.cookie === 'seen=1'
      ? answer(
          200,
          {
            'content-encoding': 'gzip',
            'x-note': Buffer.from('新闻').toString('latin1'),
            'x-long': 'x'.repeat(50_000),
          },
          gzipSync(rss([{ title: 'Rates held' }])),
        )
      : answer(403))(request, response);
  const proxy = await office(
    tagwire,
    {
      [fed.url]: answer(302, { location: Buffer.from('/新闻').toString('latin1'), 'set-cookie': 'seen=1; Path=/' }),
      [new URL('/新闻', fed.url)]: gate,
      [filingsAddress('VLM')]: rss([{ title: '8-K - Current report' }], 'VELMORA CORP'),
    },
    { signIn: ntlm('li.wen') },
  );
  await page.getByRole('navigation').first().getByRole('button', { name: 'Sources' }).click();
  await button(page, 'Add a feed').click();
  await button(page, 'Choose official feeds').click();
  await expect(button(page, `Subscribe to ${fed.title}`)).toBeVisible();
  await tagwire.checkAccess();
  expect(proxy.requests).toEqual([]);

  const dialog = page.getByRole('dialog', { name: 'Official feeds' });
  await button(page, `Subscribe to ${fed.title}`).click();
  await expect(dialog.getByRole('alert')).toContainText(`The proxy ${proxy.host} wants a user name`);
  await signIn(page, 'FIRM\\li.wen', 'secret');
  await expect(dialog.getByText('1 article')).toBeVisible();

  await button(page, `Subscribe to ${ecb.title}`).click();
  await expect(dialog.getByRole('alert')).toContainText('HTTP 404');

  await page.getByLabel('US ticker').fill('vlm');
  await page.keyboard.press('Enter');
  await button(page, 'Give an address').click();
  await page.getByLabel('Your e-mail address').fill('li@example.com');
  await button(page, 'Save').click();
  await expect(dialog.getByText('Subscribed to VELMORA CORP: 1 new article.')).toBeVisible();

  expect(await tagwire.call('feeds')).toMatchObject([
    { title: fed.title, folder: 'Central banks', health: 'ok' },
    { title: 'VELMORA CORP', folder: 'Filings', health: 'ok' },
  ]);
  expect(proxy.requests.filter(({ headers }) => headers['user-agent'].includes('@'))).toMatchObject([
    { url: filingsAddress('VLM') },
  ]);
  proxy.close();
});

test('Chromium tries a wrong password once, keeps to the limits, and lends its trust to direct requests', async ({
  tagwire,
}) => {
  const feed = rss([{ title: 'News' }]);
  const pages = {
    'http://a.test/': feed,
    'https://a.test/private': answer(401, { 'www-authenticate': 'Basic realm="a"' }),
  };
  const proxy = await office(tagwire, pages, { signIn: basic('li', 'right'), blocked: 'b.test:443' });
  const failureOf = async (url) =>
    (await tagwire.page.evaluate((input) => window.tagwire.call('addFeed', input), { url })).problem?.code;
  const login = (password) =>
    tagwire.call('changeNetwork', { proxyLogin: { proxy: proxy.host, user: 'li', password } });

  await login('wrong');
  for (const url of ['http://a.test/', 'https://a.test/']) expect(await failureOf(url)).toBe('proxyLoginRefused');
  expect(proxy.logins).toHaveLength(1);

  await login('right');
  pages['https://a.test/in'] = answer(302, { location: `${proxy.direct}/` });
  pages['https://a.test/large'] = answer(200, { 'content-encoding': 'gzip' }, gzipSync(Buffer.alloc(51 * 2 ** 20)));
  pages[`${proxy.direct}/`] = feed;
  for (const [url, code] of [
    ['http://a.test/', undefined],
    ['https://a.test/private', 'loginRefused'],
    ['https://a.test/in', 'addressRefused'],
    ['https://a.test/large', 'responseTooLarge'],
    ['https://b.test/', 'proxyRefused'],
  ])
    expect([url, await failureOf(url)]).toEqual([url, code]);
  expect(await tagwire.call('addFeed', { url: proxy.direct })).toMatchObject({ health: 'ok' });
  proxy.close();
});
