import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import fc from 'fast-check';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { LOG_FILE } from '../../src/main/data-folders';
import { describeError, describeFields } from '../../src/main/log/safe-values';
import { Problem } from '../../src/shared/problem';
import { answer, rss, serve } from '../support/server';
import { PROGRAM_FOLDER, freshService, workspace } from '../support/workspace';

const node = (args, data) =>
  promisify(execFile)(process.execPath, args, { env: { ...process.env, TAGWIRE_DATA: data } });

test('it tells why a feed failed, and holds no text, password or token', async () => {
  const { api, add, find, act } = freshService(undefined, { proxyFor: () => '' });
  const address = '/SECRET/feed?token=SECRET';
  const web = await serve({ [address]: rss([{ title: 'SECRET news', description: 'SECRET' }], 'SECRET wire') });
  onTestFinished(web.close);
  const { id } = await api.addFeed({ url: web.url(address).replace('//', '//SECRET:SECRET@') });
  for (const page of [answer(404), answer(401), '<html>SECRET</html>']) {
    web.pages[address] = page;
    await api.refreshFeeds({});
  }
  await expect(api.addFeed({ url: web.url(address) })).rejects.toThrow(/SECRET/);
  web.close();
  await api.refreshFeeds({});
  await act((await find())[0].key, { type: 'note', text: 'SECRET' });
  await expect(add('SECRET.jsonl', '{"title": SECRET}\n')).rejects.toThrow(/SECRET/);
  await expect(api.setTimeZone({ zone: 'SECRET' })).rejects.toThrow(/SECRET/);

  const text = readFileSync(LOG_FILE, 'utf8');
  const { host } = new URL(web.url(''));
  for (const line of [
    `feed failed: feed=${id} host=${host} inARow=1 httpError(status=404)`,
    'inARow=2 loginRefused',
    'inARow=3 notAFeed',
    'inARow=4 connectionFailed(ECONNREFUSED)',
    `feed not added: host=${host} noFeedFound`,
    'job started: kind=refresh',
    'added=1',
    'job stopped: kind=import',
    'call failed: call=setTimeZone unknownTimeZone',
  ])
    expect(text).toContain(line);
  expect(text).not.toMatch(/secret/i);
});

test('no text passes through an error or an unlisted field', () => {
  const around = fc.constantFrom('', ' ', '\n', '\n    at x (/a/', '.js:1:2)', 'E', 'https://a:', '@b/', '"', '%s');
  fc.assert(
    fc.property(fc.array(around), fc.array(around), (before, after) => {
      const text = `${before.join('')}SECRET${after.join('')}`;
      const nested = new Problem('importNotTagged', { cause: { code: 'unexpected', values: { cause: text } } });
      const errors = [text, new TypeError(text), new Problem('notAFeed', { place: text }), nested];
      expect([...errors.map(describeError), ...describeFields({ title: text, url: text })].join()).not.toMatch(
        /SECRET|\n/,
      );
    }),
    { seed: 1 },
  );
  expect(describeError(new RangeError('ENOSPC: SECRET'))).toMatch(
    /^unexpected\(ENOSPC\) RangeError at log\.test\.js:\d+/,
  );
});

test('processes that write at once rotate it, lose no line, and record a crash', async () => {
  const { path, file } = workspace();
  const entry = file(
    'writer.js',
    `import { log, logProcess } from ${JSON.stringify(join(import.meta.dirname, '../../src/main/log'))};
    logProcess('cli');
    for (let line = 0; line < 300; line++) log.info('counted', { line, library: 'x'.repeat(2000) });
    throw new TypeError('SECRET');`,
  );
  await build({
    configFile: false,
    logLevel: 'error',
    ssr: { noExternal: true },
    build: { ssr: entry, outDir: path('out'), rollupOptions: { output: { entryFileNames: 'writer.mjs' } } },
  });
  const write = (processes) =>
    Promise.allSettled(Array.from({ length: processes }, () => node([path('out/writer.mjs')], path('data'))));
  const files = () => readdirSync(path('data/logs')).map((name) => path(`data/logs/${name}`));

  await write(3);
  const text = files()
    .map((own) => readFileSync(own, 'utf8'))
    .join('');
  expect(new Set(text.match(/cli\[\d+\] counted: line=\d+ library=x{2000}$/gm)).size).toBe(900);
  expect(text.match(/crashed: unexpected TypeError at writer\.mjs:\d+/g)).toHaveLength(3);

  await write(8);
  expect(files()).toHaveLength(5);
  for (const own of files()) expect(statSync(own).size).toBeLessThan(1.1 * 2 ** 20);
  if (process.platform !== 'win32')
    for (const own of [path('data/logs'), ...files()]) expect(statSync(own).mode & 0o077).toBe(0);
});

test.runIf(existsSync('/dev/full'))('a log that cannot be written fails no command, and prints nothing', async () => {
  const { path, file } = workspace();
  mkdirSync(path('full/logs'), { recursive: true });
  symlinkSync('/dev/full', path('full/logs/tagwire.log'));
  for (const data of [path('full'), file('no-folder', '')])
    expect(await node([join(PROGRAM_FOLDER, 'cli.js'), '--library', path('library'), 'feeds', 'list'], data)).toEqual({
      stdout: '',
      stderr: '',
    });
});

test('it goes on after its folder is deleted', async () => {
  rmSync(dirname(LOG_FILE), { recursive: true, force: true });
  await freshService().api.feeds({});
  expect(readFileSync(LOG_FILE, 'utf8')).toContain('library opened');
});
