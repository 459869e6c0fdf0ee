import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { readFeed } from '../../../src/main/ingest/feeds/read-feed';
import { imported, openedLibrary } from '../../support/libraries';
import { rss, serve } from '../../support/server';
import { freshService } from '../../support/workspace';

test('content that is data in XML gives way to the summary, unless it is all there is', () => {
  const entry = (rest) =>
    `<entry><title>8-K</title><content type="text/xml"><act>34</act><size>8 KB</size></content>${rest}</entry>`;
  const { items } = readFeed(`<feed>${entry('<summary>A director leaves</summary>')}${entry('')}</feed>`, 'UTC');
  expect(items).toMatchObject([{ body: 'A director leaves' }, { body: expect.stringContaining('8 KB') }]);
});

test('an item with <pubTime> and a link with no scheme, as Chinese agencies write them', () =>
  expect(
    readFeed(rss([{ title: '数据', pubTime: '2026-03-02 09:30:00', link: 'www.example.cn/a.html' }]), 'Asia/Shanghai')
      .items,
  ).toMatchObject([{ published: Date.parse('2026-03-02T01:30Z'), url: 'https://www.example.cn/a.html' }]));

test('items that share ids are stored once, however they scroll through the feed', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.nat(2), { minLength: 2, maxLength: 7 }),
      fc.integer({ min: 2, max: 4 }),
      fc.constantFrom('own', 'shared', 'none'),
      async (guids, shown, links) => {
        const library = openedLibrary();
        const items = guids.map((guid, i) => ({
          guid: `g${guid}`,
          title: ['Oil', 'Gold', 'Tin', 'Rice', 'Yen', 'Coal', 'Tea'][i],
          pubDate: `2026-03-02 10:0${i}`,
          ...(links !== 'none' && { link: `https://example.com/${links === 'own' ? i : ''}` }),
        }));
        for (let end = 1; end < items.length + shown; end++)
          await imported(library, readFeed(rss(items.slice(Math.max(0, end - shown), end)), 'UTC').items, 'W', 'feed');
        expect(library.column('SELECT title FROM articles ORDER BY id')).toEqual(items.map(({ title }) => title));
      },
    ),
    { seed: 23, numRuns: 25 },
  ));

test('an item that shared its id is still corrected in place once it has it alone', async () => {
  const web = await serve();
  onTestFinished(web.close);
  const { api } = freshService(undefined, { proxyFor: () => '' });
  const item = (n, description) => ({ guid: 'g', link: `https://example.com/${n}`, title: `Form ${n}`, description });
  web.pages['/'] = rss([item(1, 'Sold 40 shares'), item(2, 'Bought shares')]);
  await api.addFeed({ url: web.url('/') });
  web.pages['/'] = rss([item(1, 'Sold 400 shares')]);
  expect(await api.refreshFeeds({})).toMatchObject({ added: 0, updated: 1 });
});

test('OPML keeps a folder that is given by category, or by a second listing', async () => {
  const { api, file } = freshService();
  const feed = (name, more = '') => `<outline text="${name}" xmlUrl="https://${name}.example/" ${more}/>`;
  const opml = `<opml><body>${feed('a', 'category="/Markets/Asia,/Daily"')}${feed('b')}${feed('d', 'category="Oil"')}
    <outline text="Banks">${feed('b')}${feed('c', 'category="/Other"')}${feed('a')}</outline></body></opml>`;
  await api.importOpml({ file: file('feeds.opml', opml) });
  expect(Object.fromEntries((await api.feeds({})).map(({ title, folder }) => [title, folder]))).toEqual({
    a: 'Markets / Asia',
    b: 'Banks',
    c: 'Banks',
    d: 'Oil',
  });
});
