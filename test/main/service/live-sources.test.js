import { utimesSync } from 'node:fs';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { rss, serve } from '../../support/server';
import { freshService } from '../../support/workspace';

const TITLE = 'Quillmere to buy Harrowfen';
const said = (figure) => `Quillmere Foods agreed on Monday to buy Harrowfen Marine for ${figure} million in cash.`;
const NAMINGS = [
  ['a guid', { guid: 'a' }],
  ['only a link', { link: 'https://wire.example/1' }],
  ['neither', {}],
];

async function subscribed(items) {
  const service = freshService(undefined, { proxyFor: () => '' });
  const web = await serve({ '/feed': rss(items) });
  onTestFinished(web.close);
  await service.api.addFeed({ url: web.url('/feed') });
  function next(changed) {
    web.pages['/feed'] = rss(changed);
    return service.api.refreshFeeds({});
  }
  return { ...service, next };
}

test.each(NAMINGS)('an item with %s follows its feed back to an earlier text', async (_, naming) => {
  const items = (figure) => [{ ...naming, title: TITLE, description: said(figure) }];
  const { api, find, next } = await subscribed(items(40));
  for (const figure of [14, 40, 14, 40]) {
    expect(await next(items(figure))).toMatchObject({ added: 0, updated: 1 });
    expect(await next(items(figure))).toMatchObject({ added: 0, updated: 0 });
    expect(await find()).toMatchObject([{ body: said(figure) }]);
  }
  expect(await api.details({ article: 1 })).toMatchObject({ earlier: { body: said(14) } });
});

test('a watched file can go back to an earlier text, but an old file that is added or touched cannot', async () => {
  const { api, file, path, find } = freshService();
  let age = 60_000;
  async function scanned(name, figure) {
    const written = file(`in/${name}`, [{ id: '1', title: TITLE, body: said(figure) }]);
    utimesSync(written, new Date(), new Date(Date.now() - (age -= 1000)));
    await api.watchFolder({ file: path('in') });
    await api.scanFolders({});
    return (await find()).map(({ body }) => body);
  }
  for (const figure of [40, 14, 40]) expect(await scanned('a.jsonl', figure)).toEqual([said(figure)]);
  for (let touch = 0; touch < 2; touch++) expect(await scanned('old/a.jsonl', 14)).toEqual([said(40)]);
});

test.each(NAMINGS)('an undated item with %s stays away after retention, and news still comes', async (_, naming) => {
  const item = { ...naming, title: TITLE, description: said(14) };
  const { api, find, next, path } = await subscribed([{ ...item, description: said(40) }]);
  await next([item]);
  const db = new Database(path('library/library.sqlite'));
  db.exec('UPDATE articles SET added_at = added_at - 40 * 86400000').close();
  expect(await api.setRetention({ days: 30 })).toEqual({ removed: 1 });
  for (const items of [[item], [], [item]]) expect(await next(items)).toMatchObject({ added: 0 });
  await next([{ ...naming, title: 'Brent falls', description: 'Stocks rose.' }]);
  expect(await find()).toMatchObject([{ title: 'Brent falls' }]);
});
