import { readFileSync } from 'node:fs';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { expect, onTestFinished, test } from 'vitest';
import { afterFailure, whileOffline } from '../../../src/main/service/sources/feeds/health';
import { corpus } from '../../support/corpus';
import { answer, rss, serve } from '../../support/server';
import { freshService, problem } from '../../support/workspace';

async function server(pages) {
  const started = await serve(pages);
  onTestFinished(started.close);
  return started;
}

async function subscribed(page, choices, options) {
  const [service, web] = [freshService(undefined, { proxyFor: () => '', ...options }), await server({ '/feed': page })];
  const feed = await service.api.addFeed({ url: web.url('/feed'), ...choices });
  async function next(changed) {
    web.pages['/feed'] = changed;
    return service.api.refreshFeeds({});
  }
  return { ...service, web, feed, next, state: async () => (await service.api.feeds({}))[0] };
}

const NEWS = {
  guid: 'a',
  title: 'Quillmere to buy Harrowfen',
  description: 'The offer is in cash.',
  pubDate: '2026-01-31 09:30',
};
const OTHER = { guid: 'b', title: 'Brent falls', description: 'Stocks rose.', pubDate: '2026-01-31 11:00' };

test('a page leads to its feed, through redirects and compression', async () => {
  const { api } = freshService(undefined, { proxyFor: () => '' });
  const web = await server({
    '/': '<html><head><link rel="alternate" type="application/rss+xml" href="old"></head></html>',
    '/old': answer(301, { location: '/feed' }),
    '/feed': answer(
      200,
      { 'content-encoding': 'br', 'content-type': 'text/xml; charset=big5' },
      brotliCompressSync(iconv.encode(rss([NEWS], '財經'), 'big5')),
    ),
    '/plain': '<html><body>Nothing</body></html>',
    '/loop': answer(302, { location: '/loop' }),
  });
  expect(await api.addFeed({ url: web.url('/') })).toMatchObject({
    title: '財經',
    url: web.url('/feed'),
    health: 'ok',
    added: 1,
  });
  expect(await api.addFeed({ url: web.url('/feed') })).toMatchObject({ added: 0, articles: 1 });
  for (const [url, code] of [
    [web.url('/plain'), 'noFeedFound'],
    [web.url('/gone'), 'httpError'],
    [web.url('/loop'), 'tooManyRedirects'],
    ['file:///feed.xml', 'badAddress'],
  ])
    await expect(api.addFeed({ url })).rejects.toMatchObject(problem(code));
  expect(await api.feeds({})).toHaveLength(1);
});

test('a refresh is conditional', async () => {
  const validators = { etag: '"1"', 'last-modified': 'Sat, 31 Jan 2026 01:30:00 GMT' };
  const { web, next } = await subscribed(answer(200, validators, rss([NEWS])));
  expect(await next(answer(304))).toMatchObject({ added: 0, feeds: [{ health: 'ok' }] });
  expect(web.requests.at(-1).headers).toMatchObject({
    'if-none-match': '"1"',
    'if-modified-since': validators['last-modified'],
  });
});

test.each([
  ['a guid', {}, {}],
  ['only a link', { guid: '', link: 'https://wire.example/1' }, { guid: '', link: 'https://wire.example/2' }],
  ['neither', { guid: '' }, { guid: '' }],
  [
    'the same guid and link as every other item',
    { guid: 'x', link: 'https://wire.example/' },
    { guid: 'x', link: 'https://wire.example/' },
  ],
])('an item with %s is one article through an edit of its headline', async (_, own, others) => {
  const [news, other] = [
    { ...NEWS, ...own },
    { ...OTHER, ...others },
  ];
  const { act, find, next } = await subscribed(rss([news]));
  const [{ key }] = await find();
  await act(key, { type: 'decide', tag: 'deals', verdict: 'confirm' });
  expect(await next(rss([other, news]))).toMatchObject({ added: 1, updated: 0 });
  expect(await next(rss([other, { ...news, title: 'Harrowfen agrees to a takeover' }]))).toMatchObject({
    added: 0,
    updated: 1,
    unchanged: 1,
  });
  expect(await find()).toMatchObject([
    { updated: false },
    { key, title: 'Harrowfen agrees to a takeover', confirmed: ['deals'], updated: true },
  ]);
});

test('a guid used again for other news overwrites nothing, and no shared item marks a gap', async () => {
  const { api, feed, next, state } = await subscribed(rss([NEWS]));
  expect(await state()).toMatchObject({ gap: null });
  expect(await next(rss([{ ...OTHER, guid: NEWS.guid }]))).toMatchObject({ added: 1, updated: 0 });
  expect(await state()).toMatchObject({ articles: 2, gap: { from: feed.succeededAt } });
  await api.dismissGap({ feed: feed.id });
  await next(
    rss([
      { ...OTHER, guid: NEWS.guid },
      { guid: 'c', title: 'More' },
    ]),
  );
  expect(await state()).toMatchObject({ gap: null });
});

test('times take the feed’s zone, and a future date sorts by arrival', async () => {
  const future = { guid: 'f', title: 'Future', pubDate: '2099-01-01T00:00:00Z' };
  const { api, add, find } = await subscribed(rss([NEWS, future]), { timeZone: 'Asia/Tokyo' });
  await api.setTimeZone({ zone: 'UTC' });
  await add('later.jsonl', [{ title: 'Later' }]);
  expect((await find()).map(({ published }) => published)).toEqual([
    null,
    '2099-01-01T00:00:00Z',
    '2026-01-31T00:30:00Z',
  ]);
});

test('bad feeds each say why, stop no other, and are left alone when they ask', async () => {
  const { api, web, next } = await subscribed(rss([NEWS]), {}, { timeoutSeconds: 2 });
  const faults = {
    timedOut: () => {},
    serverBusy: answer(429, { 'retry-after': '7200' }),
    notAFeed: '<html>Sign in</html>',
    responseTooLarge: answer(200, { 'content-encoding': 'gzip' }, gzipSync(Buffer.alloc(60 * 2 ** 20))),
    connectionFailed: (request) => request.socket.destroy(),
  };
  for (const code of Object.keys(faults)) {
    web.pages[`/${code}`] = rss([], code);
    await api.addFeed({ url: web.url(`/${code}`) });
  }
  for (const [code, page] of Object.entries(faults)) web.pages[`/${code}`] = page;
  const { added, feeds } = await next(rss([OTHER, NEWS]));
  expect(added).toBe(1);
  for (const { title, error } of feeds) expect(error?.code ?? 'Wire').toBe(title);

  const busy = (await api.feeds({})).find(({ title }) => title === 'serverBusy');
  expect(Date.parse(busy.dueAt) - Date.now()).toBeGreaterThan(7_000_000);
  web.requests.length = 0;
  await api.refreshFeeds({ feeds: [busy.id] });
  expect(web.requests).toEqual([]);
});

test('the wait doubles with each failure up to a day, and being offline is no failure', () => {
  const minutesAfter = (failures) => afterFailure({ minutes: 30, failures }, 0, { code: 'timedOut' }).dueAt / 60_000;
  expect([0, 1, 2, 20].map(minutesAfter)).toEqual([30, 60, 120, 1440]);
  expect(whileOffline({ offlineSince: null }, 5)).toEqual({ checkedAt: 5, dueAt: 120_005, offlineSince: 5 });
});

test('a password goes to its own host, and nowhere else', async () => {
  const { api, path } = freshService(undefined, { proxyFor: () => '' });
  const elsewhere = await server({ '/feed': rss([OTHER]) });
  const secret = `Basic ${btoa('me:p@ss word')}`;
  const web = await server({
    '/feed': (request, response) =>
      answer(request.headers.authorization === secret ? 200 : 401, {}, rss([NEWS]))(request, response),
  });
  await expect(api.addFeed({ url: web.url('/feed') })).rejects.toMatchObject(problem('loginRefused'));
  const feed = await api.addFeed({ url: web.url('/feed').replace('//', '//me:p%40ss%20word@') });
  expect(feed).toMatchObject({ hasLogin: true, added: 1 });

  web.pages['/feed'] = answer(301, { location: elsewhere.url('/feed') });
  const result = await api.refreshFeeds({});
  expect([result.added, elsewhere.requests.map(({ headers }) => headers.authorization)]).toEqual([1, [undefined]]);
  await api.exportOpml({ file: path('feeds.opml') });
  expect(await api.feeds({})).toMatchObject([{ url: web.url('/feed') }]);
  expect(JSON.stringify([feed, result, await api.feeds({})]) + readFileSync(path('feeds.opml'))).not.toMatch(
    /ss.{1,3}word|me:/,
  );
});

test('requests go through the proxy', async () => {
  const web = await server();
  const proxy = await server({ [web.url('/feed')]: rss([NEWS]) });
  const { api } = freshService(undefined, { proxyFor: () => proxy.url('') });
  expect([await api.addFeed({ url: web.url('/feed') }), web.requests]).toMatchObject([{ added: 1 }, []]);
});

test('full articles and pictures come from the feed’s own address, and from no other private one', async () => {
  const { api, web, find, next } = await subscribed(rss([]), { fullText: true });
  const inner = await server({ '/page': 'secret' });
  const text =
    'The cash offer from Quillmere values Harrowfen at forty million, and is expected to close in the spring. '
      .repeat(4)
      .trim();
  Object.assign(web.pages, {
    '/page': `<html><body><nav>Menu</nav><article><p>${text}</p><img src="/p.png"><img src="${inner.url('/page')}"></article></body></html>`,
    '/p.png': answer(200, { 'content-type': 'image/png' }, 'png'),
    '/hop': answer(302, { location: inner.url('/page') }),
    '/login': `<html><body><p>${'We use cookies. Please sign in. '.repeat(9)}</p></body></html>`,
    '/file': answer(302, { location: 'file:///' }),
  });
  const feed = rss([
    { ...NEWS, link: '/page' },
    ...[inner.url('/page'), '/hop', '/file', '/login'].map((link) => ({ title: link, link })),
  ]);
  await next(feed);
  const [{ key, body, updated }] = await find('Quillmere');
  expect([body, updated, await next(feed)]).toMatchObject([text, false, { added: 0, updated: 0 }]);
  expect(web.requests.map(({ url }) => url)).not.toContain('/p.png');
  expect(await api.picture({ article: key, url: web.url('/p.png') })).toBe('data:image/png;base64,cG5n');
  await expect(api.picture({ article: key, url: inner.url('/page') })).rejects.toMatchObject(problem('addressRefused'));
  await expect(api.picture({ article: key, url: web.url('/page') })).rejects.toMatchObject(problem('badAddress'));
  expect([await find('cookies'), inner.requests].flat()).toEqual([]);
});

test('OPML keeps nested folders both ways, and the schedule fetches what it brought', async () => {
  const web = await server({ '/a?x=1&y=2': rss([NEWS]), '/b': rss([OTHER], 'Own title') });
  const first = freshService();
  const opml = `<opml><body><outline text="Asia"><outline title="M&A"><outline text="A & B" xmlUrl="${web.url('/a?x=1&y=2')}"/></outline></outline>
    <outline xmlurl="${web.url('/b')}"/><outline text="Bad" xmlUrl="ftp://x"/></body></opml>`;
  expect(await first.api.importOpml({ file: first.file('a.opml', opml) })).toMatchObject({
    added: 2,
    skipped: [{ where: 'Bad' }],
  });
  await first.api.exportOpml({ file: first.path('b.opml') });
  expect(await first.api.importOpml({ file: first.path('b.opml') })).toMatchObject({ added: 0, unchanged: 2 });
  const other = freshService();
  await other.api.importOpml({ file: first.path('b.opml') });
  expect((await other.api.feeds({}))[1]).toMatchObject({ title: 'A & B', folder: 'Asia / M&A', health: 'new' });

  const { api, find } = freshService(undefined, { folder: first.path('library'), scheduled: true, proxyFor: () => '' });
  await expect
    .poll(async () => (await api.feeds({})).map(({ title, health }) => `${title} ${health}`), { timeout: 30_000 })
    .toEqual(['Own title ok', 'A & B ok']);
  expect(await find('folder:Asia')).toMatchObject([{ title: NEWS.title }]);
});

test('arrivals are tagged, told to saved views, and come back from an export as themselves', async () => {
  const events = [];
  const [{ api, add, find, path }, web] = [
    freshService((event) => events.push(event), { proxyFor: () => '' }),
    await server(),
  ];
  await add('tagged.jsonl', corpus(60));
  await api.train({ kind: 'linear' });
  await api.saveView({ name: 'Deals', query: 'tag:并购', notify: true });
  const fresh = corpus(4, 2);
  web.pages['/feed'] = rss(
    fresh.map(({ id, title, body }) => ({ guid: id, title, description: body, category: 'earnings' })),
  );
  const feed = await api.addFeed({ url: web.url('/feed') });
  expect(await find('from:Wire tag:并购')).toMatchObject([{ id: 's2-1', confirmed: [] }]);
  expect(events.filter(({ type }) => type === 'matches')).toMatchObject([
    { view: 'Deals', stories: 1, headline: fresh[1].title },
  ]);
  await api.exportArticles({ file: path('out.csv') });
  expect(await api.importFiles({ files: [path('out.csv')] })).toMatchObject({ added: 0, updated: 0 });
  await api.removeFeed({ feed: feed.id });
  expect(await api.addFeed({ url: web.url('/feed') })).toMatchObject({ added: 0, articles: 4 });
});
