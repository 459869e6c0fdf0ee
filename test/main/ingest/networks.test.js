import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { Worker } from 'node:worker_threads';
import iconv from 'iconv-lite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { download } from '../../../src/main/ingest/web/download';
import { fetchFromHub } from '../../../src/main/ingest/web/hub';
import { viaNode } from '../../../src/main/ingest/web/via-node';
import { networkCalls } from '../../../src/main/service/sources/feeds/network';
import { basic, inspectingProxy } from '../../support/proxy';
import { answer, serve } from '../../support/server';
import { problem, workspace } from '../../support/workspace';

// No name is looked up, so a test may name a real site to its own proxy.
vi.mock('node:dns/promises', () => ({
  lookup: async (name) => (name === '127.0.0.1' ? [{ address: name, family: 4 }] : Promise.reject(new Error(name))),
}));

async function started(starting) {
  const server = await starting;
  onTestFinished(server.close);
  return server;
}
const network = (proxy = '', settings) => ({
  ...networkCalls({ proxyFor: () => proxy }),
  timeoutSeconds: 10,
  ...settings,
});
const get = (url, ...way) => download({ url, home: url }, network(...way));
const textAt = async (...given) => (await get(...given)).bytes.toString();

test('100 KB of headers are taken, directly and by a proxy', async () => {
  const page = answer(200, { 'content-security-policy': 'x'.repeat(100_000) }, 'News');
  const [web, proxy] = [
    await started(serve({ '/': page })),
    await started(inspectingProxy({ 'http://a.test/': page })),
  ];
  expect([await textAt(web.url('/')), await textAt('http://a.test/', proxy.url)]).toEqual(['News', 'News']);
});

test.each([
  ['utf8', '/%E6%96%B0%E9%97%BB'],
  ['gbk', '/%D0%C2%CE%C5'],
])('a redirect to a Chinese address in %s is encoded once', async (encoding, path) => {
  const location = iconv.encode('/新闻', encoding).toString('latin1');
  const web = await started(serve({ '/': answer(302, { location }), [path]: 'News' }));
  expect(await textAt(web.url('/'))).toBe('News');
});

test('a redirect’s cookie goes back to its own site, and only during that request', async () => {
  const gate = (request, response) =>
    (request.headers.cookie === 'seen=1; ok=2'
      ? answer(302, { location: 'http://b.test/' })
      : answer(302, { location: '/', 'set-cookie': ['seen=1; HttpOnly', 'ok=2', 'no=3; Domain=b.test'] }))(
      request,
      response,
    );
  const proxy = await started(inspectingProxy({ 'http://a.test/': gate, 'http://b.test/': 'News' }));
  for (let i = 0; i < 2; i++) expect(await textAt('http://a.test/', proxy.url)).toBe('News');
  const chain = [undefined, 'seen=1; ok=2', undefined];
  expect(proxy.requests.map(({ headers }) => headers.cookie)).toEqual([...chain, ...chain]);
});

test.runIf(process.platform === 'linux')('an address that takes a second to connect is not given up', async () => {
  // While its thread sleeps and its queue is full, the system drops a new connection's first packet.
  const slow = new Worker(
    `const server = require('node:http').createServer((_, response) => response.end('Slow'));
     server.listen({ port: 0, host: '127.0.0.1', backlog: 1 }, () => {
       require('node:worker_threads').parentPort.postMessage(server.address().port);
       Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 800);
     });`,
    { eval: true },
  );
  const [port] = await once(slow, 'message');
  const waiting = [0, 1].map(() => connect(port, '127.0.0.1').on('error', () => {}));
  const other = createServer((_, response) => response.end('Other')).listen(port, '127.0.0.2');
  onTestFinished(async () => {
    other.close();
    for (const socket of waiting) socket.destroy();
    await slow.terminate();
  });
  await Promise.all([once(other, 'listening'), ...waiting.map((socket) => once(socket, 'connect'))]);
  const addresses = ['127.0.0.1', '127.0.0.2'].map((address) => ({ address, family: 4 }));
  const { body } = await viaNode({ url: `http://a.test:${port}/`, headers: {}, proxy: '', seconds: 10 }, addresses);
  expect(body.toString()).toBe('Slow');
});

test('a proxy that wants a login, blocks a site or is down is named as the cause', async () => {
  const proxy = await started(
    inspectingProxy({ 'http://a.test/': 'News' }, { signIn: basic('FIRM\\li', '50% @密'), blocked: 'b.test:443' }),
  );
  for (const url of ['http://a.test/', 'https://a.test/'])
    await expect(get(url, proxy.url)).rejects.toMatchObject(problem('proxyLoginRefused'));
  await expect(get('https://b.test/', proxy.url)).rejects.toMatchObject(problem('proxyRefused'));

  const login = { user: 'FIRM\\li', password: '50% @密' };
  await expect(get('http://a.test/', proxy.url, { proxyLogin: { ...login, proxy: 'other.test:80' } })).rejects.toThrow(
    proxy.host,
  );
  expect(proxy.logins).toEqual([]);
  expect(await textAt('http://a.test/', proxy.url, { proxyLogin: { ...login, proxy: proxy.host } })).toBe('News');
  expect(await textAt('http://a.test/', `http://FIRM%5Cli:${encodeURIComponent(login.password)}@${proxy.host}`)).toBe(
    'News',
  );
  proxy.close();
  await expect(get('http://a.test/', proxy.url)).rejects.toMatchObject(problem('proxyUnreachable'));
});

test('the SEC alone is told the contact, and gets under ten requests a second', async () => {
  const strict = (request, response) =>
    answer(request.headers['user-agent'].includes('@') ? 200 : 403)(request, response);
  const proxy = await started(
    inspectingProxy({
      'http://www.sec.gov/': strict,
      'http://data.sec.gov/': strict,
      'http://www.sec.gov/out': answer(302, { location: 'http://notsec.gov.test/' }),
    }),
  );
  const settings = { secContact: 'li@example.com' };
  await expect(get('http://www.sec.gov/', proxy.url)).rejects.toMatchObject(problem('secContactNeeded'));
  await get('http://www.sec.gov/out', proxy.url, settings);
  expect(proxy.requests.map(({ headers }) => headers['user-agent'].includes(' li@example.com'))).toEqual([
    false,
    true,
    false,
  ]);

  const began = performance.now();
  const hosts = Array.from({ length: 11 }, (_, i) => (i % 2 ? 'www' : 'data'));
  await Promise.all(hosts.map((name) => get(`http://${name}.sec.gov/`, proxy.url, settings)));
  expect(proxy.requests.at(-2).time - began).toBeGreaterThan(1000);
});

test('a model that was renamed on the hub is fetched, after the wait that the hub asks for', async () => {
  const [bytes, { path }] = [Buffer.from('weights'), workspace()];
  const checksum = createHash('sha256').update(bytes).digest('hex');
  const refusals = [{ 'retry-after': '0' }, { ratelimit: '"resolvers";r=0;t=1' }];
  const hub = await started(
    serve({
      '/old/resolve/main/w': answer(307, { location: '/new/resolve/main/w' }),
      '/new/resolve/main/w': answer(302, { location: '/store', 'x-linked-etag': `"${checksum}"`, 'x-linked-size': 7 }),
      '/store': (request, response) =>
        (refusals.length > 0 ? answer(429, refusals.shift()) : answer(200, { etag: 'other' }, bytes))(
          request,
          response,
        ),
    }),
  );
  const request = { hub: hub.url(''), name: 'old', files: ['w'], onProgress() {} };
  await fetchFromHub({ ...request, folder: path('a'), signal: new AbortController().signal }, network());
  expect(readFileSync(path('a/w'))).toEqual(bytes);

  refusals.push({ 'retry-after': '200' });
  const cancelled = fetchFromHub({ ...request, folder: path('b'), signal: AbortSignal.timeout(800) }, network());
  await expect(cancelled).rejects.toMatchObject({ name: 'TimeoutError' });
});
