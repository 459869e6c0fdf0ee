import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { catalogue, filingsAddress } from '../../../src/shared/catalogue';
import { NO_DNS, basic, certificate, inspectingProxy } from '../../support/proxy';
import { rss } from '../../support/server';
import { workspace } from '../../support/workspace';

const CLI = join(import.meta.dirname, '../../../out/main/cli.js');

/** The command line in an office whose proxy inspects traffic with the firm's own certificate. */
async function office(pages, options) {
  const { path } = workspace();
  const tls = certificate(path, 'www.sec.gov', 'news.google.com');
  const proxy = await inspectingProxy(pages, { tls, ...options });
  onTestFinished(proxy.close);
  const usual = { PATH: process.env.PATH, NODE_OPTIONS: NO_DNS, HTTPS_PROXY: proxy.url, SSL_CERT_FILE: tls.file };
  async function feeds(words, more) {
    const env = { ...usual, TAGWIRE_DATA: path('data'), TAGWIRE_KEYCHAIN: 'off', ...more };
    const args = [CLI, '--library', path('library'), 'feeds', ...words.split(' ')];
    const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { env }).catch((error) => error);
    return stdout + stderr;
  }
  return { proxy, feeds };
}

test.runIf(process.platform === 'linux')(
  'a company’s filings come through a proxy that inspects and wants a login',
  async () => {
    const { proxy, feeds } = await office(
      {
        [filingsAddress('VLM')]: rss([{ title: '8-K - Current report' }], 'VELMORA CORP'),
        [filingsAddress('NONE')]: '<html><h1>No matching Ticker Symbol.</h1><a href="/all.rss">Feed</a></html>',
      },
      { signIn: basic('li', 'secret') },
    );
    expect(await feeds('filings VLM')).toMatch(/e-mail address/);
    const network = `network --sec-contact li@example.com --proxy ${proxy.host} --user li`;
    expect(await feeds(network, { TAGWIRE_PROXY_PASSWORD: 'secret' })).toBe(
      `Contact for the SEC: li@example.com\nProxy login: li at ${proxy.host}\n`,
    );
    expect(await feeds('filings VLM', { SSL_CERT_FILE: undefined })).toMatch(/certificate of www.sec.gov/);
    expect(await feeds('filings NONE')).toMatch(/EDGAR knows no company by “NONE”/);
    expect(await feeds('filings $vlm')).toMatch(/VELMORA CORP[^]*1 article added/);
    expect(proxy.requests.map(({ headers }) => headers['user-agent'].split(' ')[1])).toEqual(
      Array(2).fill('li@example.com'),
    );
  },
);

test.runIf(process.platform === 'linux')(
  'Google News is said to have no full articles, and none is asked for',
  async () => {
    const url = 'https://news.google.com/rss';
    const { proxy, feeds } = await office({ [url]: rss([{ title: 'Oil rises', link: `${url}/articles/a` }]) });
    expect(await feeds(`add ${url} --full-text`)).toMatch(/not available from Google News/);
    expect(proxy.requests).toMatchObject([{ url }]);
  },
);

test('a ticker is taken as terminals write it', () => {
  const tickerOf = (typed) => URL.parse(filingsAddress(typed))?.searchParams.get('CIK');
  expect(['aapl', ' $AAPL', 'NASDAQ: AAPL', 'AAPL.O', 'AAPL US Equity', 'ＡＡＰＬ'].map(tickerOf)).toEqual(
    Array(6).fill('AAPL'),
  );
  expect(['BRK.B', 'brk/b', 'CIK0000320193'].map(tickerOf)).toEqual(['BRK-B', 'BRK-B', '0000320193']);
  expect(['', '0700.HK', 'A&count=1', '苹果'].map(tickerOf)).toEqual(Array(4).fill(undefined));
});

test.each(['en', 'zh'])('the catalogue in %s has distinct names and addresses, and real zones', (language) => {
  const feeds = catalogue(language);
  for (const part of ['title', 'url']) expect(new Set(feeds.map((feed) => feed[part])).size).toBe(feeds.length);
  for (const { url, timeZone } of feeds) {
    expect(new URL(url).href).toBe(url);
    expect(Intl.supportedValuesOf('timeZone')).toContain(timeZone);
  }
});
