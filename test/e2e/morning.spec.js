import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { corpus } from '../support/corpus';
import { rss, serve } from '../support/server';
import { button, notice, openInbox, rows, test } from './app';

const asItems = (articles) => articles.map(({ id, title, body }) => ({ guid: id, title, description: body }));

test('a morning’s work by keyboard alone is kept, and ends in a report', async ({ tagwire }) => {
  await tagwire.add(
    'archive.jsonl',
    corpus(120).map((article) => ({ ...article, published: '2025-01-01' })),
  );
  await tagwire.call('train', { kind: 'linear' });
  const news = corpus(8, 2);
  const web = await serve({ '/feed': rss(asItems(news)) });
  let { page } = tagwire;
  const heading = () => page.getByRole('article').getByRole('heading');
  const keys = async (...pressed) => {
    for (const key of pressed) await page.keyboard.press(key);
  };
  async function enter(opener, text, closer = 'Enter') {
    await keys(opener);
    await expect(page.locator('input:focus, textarea:focus')).toBeVisible();
    await page.keyboard.type(text);
    await keys(closer);
    await expect(page.locator('input:focus, textarea:focus')).toHaveCount(0);
  }

  await enter('Control+n', web.url('/feed'));
  await expect(notice(page)).toContainText('Subscribed to Wire: 8 new articles');
  await enter('/', 'from:Wire -is:archived');
  await expect(rows(page)).toHaveCount(8);
  await tagwire.checkAccess();

  // Pointing at the suggestion shows its words. It is accepted, and the story starred, noted and reviewed.
  await keys('l');
  await expect
    .poll(() => page.evaluate(() => [...CSS.highlights.get('evidence')].map(String).join()))
    .toMatch(/profit|revenue|quarter|margin|results|earnings/);
  await keys('a', 's');
  await enter('n', '好于预期 beats', 'Escape');
  await keys('Enter');
  await expect(heading()).toHaveText(news[1].title);
  // A wrong suggestion gives way to a new tag.
  await expect(button(page, 'Reject 并购')).toBeVisible();
  await keys('r');
  await enter('t', '传闻');
  await keys('Enter', 'e');
  await expect(rows(page)).toHaveCount(7);
  await keys('z');
  await expect(heading()).toHaveText(news[2].title);
  await keys('j', 'e');
  await expect(rows(page)).toHaveCount(7);

  await keys('Control+a');
  await enter('t', 'mistake');
  await expect(rows(page).filter({ hasText: 'mistake' })).toHaveCount(7);
  await keys('Control+z', 'Escape');
  await expect(rows(page).filter({ hasText: 'mistake' })).toHaveCount(0);
  await enter('v', 'Overnight');
  await keys('?');
  await expect(page.getByRole('dialog')).toContainText('Accept the suggestion');
  await tagwire.checkAccess();
  await keys('Escape');
  await tagwire.app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].setBounds({ x: 40, y: 50, width: 1100, height: 700 }),
  );

  await tagwire.restart();
  ({ page } = tagwire);
  web.close();
  await expect(button(page, 'Today')).toHaveAttribute('aria-current', 'page');
  expect(await tagwire.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds())).toMatchObject(
    { x: 40, width: 1100, height: 700 },
  );
  await enter('Control+k', 'overnight');
  await expect(rows(page)).toHaveCount(7);
  await expect(page.getByRole('article')).toContainText(/Reviewed.*earnings.*好于预期 beats/);
  await expect(button(page, 'Star')).toHaveAttribute('aria-pressed', 'true');

  await keys('p');
  await expect(page.getByRole('region', { name: 'Preview' })).toContainText('7 stories');
  await page.keyboard.type('晨报');
  await tagwire.checkAccess();
  await tagwire.willSave('morning.md');
  await keys('Control+Enter');
  await expect(notice(page)).toContainText('Exported 7 articles');
  const report = readFileSync(tagwire.path('morning.md'), 'utf8');
  for (const part of ['# 晨报', `## 传闻 (1)\n\n### ${news[1].title}`, '> Note: 好于预期 beats', '并购 (suggested, '])
    expect(report).toContain(part);
  expect(report).not.toContain(news[3].title);
  await tagwire.willSave('morning.pdf');
  await keys('Control+Enter');
  await expect(notice(page)).toContainText('morning.pdf');
  expect(readFileSync(tagwire.path('morning.pdf'), 'latin1')).toMatch(/^%PDF/);
});

test('after a click on a list, Enter reviews stories, and the report has those too', async ({ tagwire }) => {
  const { page } = tagwire;
  await tagwire.add(
    'news.jsonl',
    ['Oil rises', 'Oil falls', 'Oil is flat', 'Gold'].map((title) => ({ title })),
  );
  await tagwire.call('saveRule', { tag: 'crude', query: 'oil' });
  await page.getByRole('button', { name: /^Suggestions/ }).click();
  await expect(rows(page)).toHaveCount(3);
  for (const left of [2, 1]) {
    await expect(button(page, 'Reject crude')).toBeVisible();
    await page.keyboard.press('Enter');
    await expect(page.getByRole('button', { name: /^Suggestions/ })).toHaveText(`Suggestions${left}`);
  }
  await button(page, 'Report').click();
  const preview = page.getByRole('region', { name: 'Preview' });
  await expect(preview).toContainText('3 stories');
  await page.getByRole('checkbox', { name: /stories that I just dealt with/ }).click();
  await expect(preview).toContainText('1 story');
});

test('from the tray, feeds go on refreshing and a saved view notifies', async ({ tagwire }) => {
  const { app, page } = tagwire;
  const web = await serve({ '/feed': rss([{ guid: 1, title: 'Gold is flat' }]) });
  await tagwire.call('addFeed', { url: web.url('/feed') });
  await tagwire.call('saveView', { name: 'Oil', query: 'oil', notify: true });
  await button(page, 'Sources').click();
  await expect(page.getByRole('row', { name: /Wire/ })).toContainText('Working');
  await page.getByRole('checkbox', { name: /from the tray/ }).click();
  await expect(page.getByRole('checkbox', { name: /from the tray/ })).toBeChecked();
  await tagwire.checkAccess();

  await app.evaluate(
    ({ Notification }) =>
      void (Notification.prototype.show = function () {
        globalThis.shown = this;
      }),
  );
  // This makes the feed due, so that the schedule fetches it by itself.
  web.pages['/feed'] = (_, response) => setTimeout(() => response.end(rss([{ guid: 2, title: 'Oil jumps' }])), 1500);
  await tagwire.call('changeFeed', { feed: (await tagwire.call('feeds'))[0].id, login: null });
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
  await expect
    .poll(() => app.evaluate(() => globalThis.shown && `${globalThis.shown.title} ${globalThis.shown.body}`), {
      timeout: 40_000,
    })
    .toBe('Oil: 1 new Oil jumps');
  const [reopened] = await Promise.all([
    app.waitForEvent('window'),
    app.evaluate(() => void globalThis.shown.emit('click')),
  ]);
  await expect(rows(reopened)).toHaveText([/Oil jumps/]);
  web.close();
});

test('dropped files and pasted text come in', async ({ tagwire }) => {
  const { app, page } = tagwire;
  await expect(button(page, 'Import a file')).toBeVisible();
  await tagwire.checkAccess();
  await tagwire.willOpen('note.md', '# Dropped headline\n\nSome text.');
  const devTools = await page.context().newCDPSession(page);
  const data = { items: [], files: [tagwire.path('note.md')], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await devTools.send('Input.dispatchDragEvent', { type, x: 500, y: 300, data });
  await expect(rows(page)).toHaveText([/Dropped headline/]);

  await app.evaluate(({ clipboard, BrowserWindow }) => {
    clipboard.writeText('Copper output falls\nA strike closed the mine.');
    BrowserWindow.getAllWindows()[0].webContents.paste();
  });
  await button(page.getByRole('dialog'), 'Import').click();
  await expect(rows(page)).toHaveText([/Copper output falls/, /Dropped headline/]);
});

test('a second export holds only what is new, and the last report can be written again later', async ({ tagwire }) => {
  const { page } = tagwire;
  const preview = page.getByRole('region', { name: 'Preview' });
  async function write(name) {
    await tagwire.willSave(name);
    await button(page, 'Export').click();
    await expect(notice(page)).toContainText(name);
    return readFileSync(tagwire.path(name), 'utf8');
  }
  await tagwire.add('first.jsonl', [{ title: 'Oil rises' }]);
  await button(page, 'Reports').click();
  await page.getByLabel('Format').selectOption('md');
  expect(await write('first.md')).toContain('Oil rises');
  await expect(preview).toContainText('Nothing new since your last report');
  await tagwire.add('second.jsonl', [{ title: 'Gold falls' }]);
  expect((await write('second.md')).match(/Oil rises|Gold falls/g)).toEqual(['Gold falls']);
  await expect(button(page, 'Export')).toBeDisabled();

  await openInbox(page);
  await tagwire.add('third.jsonl', [{ title: 'Rates hold' }]);
  await button(page, 'Reports').click();
  await button(page, 'Write a report again').first().click();
  await page.getByRole('menuitem', { name: /All stories.*1 story/ }).click();
  await expect(preview).toContainText('Gold falls');
  await page.getByLabel('Format').selectOption('csv');
  expect((await write('again.csv')).match(/Oil rises|Gold falls|Rates hold/g)).toEqual(['Gold falls']);
  await page.getByRole('checkbox', { name: /Only the story of the report/ }).click();
  await expect(preview).toContainText('Rates hold');
});
