import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import Database from 'better-sqlite3';
import { button, notice, openInbox, rows, test } from './app';

const START = Date.parse('2026-08-18T08:00Z');
/** A word of its own for each number, so that no two flashes are one event. */
const word = (i) => String(1000 + i).replaceAll(/\d/g, (digit) => 'ba ce di fo gu ha ke li mo nu'.split(' ')[digit]);
/** The newest comes first. */
const flashes = (count, from = 0, parts = () => ({})) =>
  Array.from({ length: count }, (_, i) => ({
    id: String(from + i),
    title: `${word(from + i)} ${word(5000 - from - i)}`,
    published: new Date(START - 60_000 * (from + i)).toISOString(),
    ...parts(from + i),
  }));

async function desk(tagwire, articles) {
  const { page } = tagwire;
  await tagwire.call('setLearning', { on: false });
  await tagwire.add('news.jsonl', articles);
  await openInbox(page);
  await expect(page.getByRole('article').getByRole('heading').first()).toBeVisible();
  return {
    page,
    async keys(...pressed) {
      for (const key of pressed) await page.keyboard.press(key);
    },
    found: (query) => expect.poll(async () => (await tagwire.call('search', { query })).length),
    cursor: rows(page).and(page.locator('[aria-current=true]')),
    selection: page.getByRole('toolbar', { name: 'Selection' }),
  };
}

test('a selection is what was there when it was made, and only that is changed or written', async ({ tagwire }) => {
  const { page, keys, found, selection } = await desk(
    tagwire,
    flashes(300, 0, (i) => (i % 100 === 0 ? { labels: ['crude'], reviewed: false } : {})),
  );
  async function pick(key, tag) {
    await keys(key);
    await page.getByRole('combobox').fill(tag);
    await keys('Enter');
  }

  await keys('Control+a', 'x');
  await expect(selection).toContainText('299 selected');
  await keys('x');
  await pick('t', 'checked');
  await expect(page.getByRole('combobox')).toHaveCount(0);
  await keys('Enter');
  await expect(page.getByRole('dialog')).toContainText('Review all 300 selected stories?');
  await keys('Enter');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await found('confirmed:checked').toBe(300);
  await found('is:reviewed').toBe(0);

  await pick('Shift+T', 'crude');
  await expect(notice(page)).toContainText('Done for 3 stories');
  expect(await tagwire.call('tagUse', { tag: 'crude' })).toMatchObject({ confirmed: 0, rejected: 3 });
  await keys('z', 'Escape', 'x', 'j', 'x');
  await tagwire.willSave('two.jsonl');
  await button(page, 'Export').click();
  await page.getByRole('menuitem', { name: 'JSON Lines', exact: true }).click();
  await expect(notice(page)).toContainText('Exported 2 articles');
  expect(readFileSync(tagwire.path('two.jsonl'), 'utf8').trim().split('\n')).toHaveLength(2);

  await page.getByRole('button', { name: /^crude \d/ }).click();
  await expect(rows(page)).toHaveCount(3);
  await keys('Control+a');
  await expect(selection).toContainText('3 selected');
  await tagwire.call('saveRule', { tag: 'crude', query: word(7) });
  await expect(rows(page)).toHaveCount(4);
  await keys('s');
  await found('is:starred').toBe(3);
});

test('a note takes Enter as a new line, an undone archive comes back, and text can be found', async ({ tagwire }) => {
  const body = 'Crude stocks fell. Distillate stocks rose.';
  const { page, keys, cursor } = await desk(
    tagwire,
    flashes(5, 0, (i) => (i ? {} : { body })),
  );
  await keys('n');
  await page.keyboard.type('Stocks\ndistillate -7.35 mln\n');
  await keys('Escape');
  await expect
    .poll(() => tagwire.call('articles', { keys: [1] }))
    .toMatchObject([{ note: 'Stocks\ndistillate -7.35 mln', confirmed: [], starred: false, reviewed: false }]);

  await keys('Control+f');
  await page.keyboard.type('STOCK\n');
  await expect(page.getByRole('search')).toContainText('2 / 2');
  expect(await page.evaluate(() => [...CSS.highlights.get('found-current')].map((range) => range.startOffset))).toEqual(
    [body.lastIndexOf('stock')],
  );
  await keys('Escape');

  await tagwire.call('opened', { article: 5 });
  await page.getByRole('button', { name: /^Unread/ }).click();
  await expect(rows(page)).toHaveCount(4);
  await keys('j', 'e');
  await expect(rows(page)).toHaveCount(3);
  await keys('z');
  await expect(rows(page)).toHaveCount(4);
  await expect(cursor).toContainText(word(1));
  await expect(cursor).toHaveAttribute('aria-posinset', '2');
  await keys('Shift+Z');
  await expect(rows(page)).toHaveCount(3);
});

test('the list is dense, stays still under the cursor, and shows where the last visit ended', async ({ tagwire }) => {
  await tagwire.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setContentSize(1366, 700));
  const { page, keys, cursor } = await desk(tagwire, flashes(60, 10));
  await expect(rows(page).nth(24)).toBeInViewport({ ratio: 1 });
  await keys('j', 'j', 'j');
  await expect(cursor).toContainText(word(13));
  const place = await cursor.boundingBox();
  await tagwire.call('saveRule', { tag: 'A name that goes on '.repeat(9), query: word(11) });
  await tagwire.add('later.jsonl', flashes(5, 5));
  await expect(page.getByRole('button', { name: '5 more above' })).toBeVisible();
  const chip = await rows(page).locator('.chip').boundingBox();
  expect(chip.x + chip.width).toBeLessThan(place.x + place.width);
  expect(await cursor.boundingBox()).toEqual(place);
  await tagwire.checkAccess();
  await keys('Home');
  await expect(cursor).toContainText(word(5));

  const handle = page.getByRole('separator', { name: 'The reader’s width' });
  const { x, y } = await handle.boundingBox();
  await handle.hover();
  await page.mouse.down();
  await page.mouse.move(x - 100, y + 50);
  await page.mouse.up();
  await expect.poll(async () => (await cursor.boundingBox()).width).toBeLessThan(place.width - 90);

  await tagwire.restart();
  await openInbox(tagwire.page);
  await tagwire.add('night.jsonl', flashes(2));
  await expect(rows(tagwire.page).nth(2)).toContainText('You last looked here');
  expect((await rows(tagwire.page).first().boundingBox()).width).toBeLessThan(place.width - 90);
  await tagwire.page.getByRole('button', { name: 'New 2' }).click();
  await expect(rows(tagwire.page)).toHaveCount(2);
});

test('marks reach a whole event, tags only the flash that is shown, and it can be split again', async ({ tagwire }) => {
  const { page, keys, found } = await desk(tagwire, flashes(4));
  await keys('x', 'j', 'x', 'j', 'x', 'Shift+J');
  await expect(rows(page)).toHaveCount(2);
  await keys('Home');
  const listed = page.getByRole('region', { name: 'The event’s flashes' }).getByRole('listitem');
  await expect(listed).toContainText([word(2), word(1), word(0)]);
  await tagwire.checkAccess();
  await keys('s', 't');
  await page.getByRole('combobox').fill('crude');
  await keys('Enter');
  await found('is:starred').toBe(3);
  await found('tag:crude').toBe(1);
  await listed.nth(1).getByRole('button').first().click();
  await expect(page.getByRole('article').getByRole('heading').first()).toContainText(word(1));
  await keys('Shift+S');
  await expect(rows(page)).toHaveCount(3);
  await button(page, 'By event').click();
  await expect(rows(page)).toHaveCount(4);
});

test('Enter confirms a suggestion and passes over a guess, which can still be chosen', async ({ tagwire }) => {
  const { page, keys } = await desk(tagwire, flashes(2));
  await tagwire.call('saveTag', { tag: 'crude' });
  await tagwire.call('saveTag', { tag: 'sugar' });
  async function suggest(key, confidences) {
    const library = new Database(tagwire.path('library/library.sqlite'));
    const sql =
      "REPLACE INTO suggestions SELECT ?, t.id, value, 'given' FROM json_each(?) c JOIN tags t ON t.name = c.key";
    library.prepare(sql).run(key, JSON.stringify(confidences));
    library.close();
    // Any change makes the window read again.
    await tagwire.call('saveTag', { tag: 'crude' });
  }
  await suggest(1, { crude: 0.8, sugar: 0.17 });
  const first = () => expect.poll(async () => (await tagwire.call('articles', { keys: [1] }))[0]);

  await expect(rows(page).locator('.guess')).toContainText('sugar?');
  await expect(button(page, 'Accept sugar')).toBeVisible();
  await tagwire.checkAccess();
  await keys('Enter');
  await first().toMatchObject({ reviewed: true, confirmed: ['crude'], rejected: [], undecided: ['sugar'] });
  await keys('k');
  await button(page, 'Accept sugar').click();
  await first().toMatchObject({ confirmed: ['crude', 'sugar'], undecided: [] });

  // The keys stay on the tag that the analyst saw first, whatever the model learns meanwhile.
  await suggest(2, { crude: 0.6 });
  await keys('j');
  await expect(page.getByRole('article')).toContainText('crude60%');
  await suggest(2, { sugar: 0.9 });
  await expect(page.getByRole('article')).toContainText('sugar90%');
  await keys('r');
  await expect.poll(() => tagwire.call('articles', { keys: [2] })).toMatchObject([{ rejected: ['crude'] }]);
});

test('a row shows the passage that matched, and a company is added and dismissed in the reader', async ({
  tagwire,
}) => {
  const body = 'Quillmere Mining said that new tariffs would cut its profit.';
  const { page, keys, found } = await desk(
    tagwire,
    flashes(3, 0, (i) => (i === 1 ? { body } : {})),
  );
  await page.getByRole('searchbox').fill('tariff');
  await keys('Enter');
  await expect(rows(page).locator('mark')).toHaveText(['tariffs']);
  await page
    .locator('.reader .body', { hasText: body })
    .evaluate(({ firstChild: text }) => getSelection().setBaseAndExtent(text, 0, text, 16));
  await button(page, 'Add a company').click();
  await expect(page.getByRole('dialog').getByRole('textbox').first()).toHaveValue('Quillmere Mining');
  await keys('Enter');
  await found('is:watched').toBe(1);
  await button(page.getByRole('article'), 'Quillmere Mining').click();
  await page.getByRole('menuitem').nth(1).click();
  await found('is:watched').toBe(0);

  await keys('+');
  await expect(page.getByRole('searchbox')).toHaveValue('like:2');
  await keys('Backspace');
  await expect(page.getByRole('searchbox')).toHaveValue('tariff');
});
