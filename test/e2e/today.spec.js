import { expect } from '@playwright/test';
import { test } from './app';

const flash = (source, day, minute, title) => ({
  source,
  title,
  published: new Date(Date.UTC(2026, 2, day, 9, minute)).toISOString(),
});
const FIRMS = ['Alder', 'Birch', 'Cedar', 'Dogwood', 'Elm', 'Fir'];
const NEWS = [
  ...[9, 10, 11].flatMap((day) => FIRMS.map((firm, i) => flash('Wire', day, i, `${firm} Corp opens depot ${day}${i}`))),
  ...FIRMS.map((firm, i) => flash('Wire', 11, 10 + i, `${firm} Corp reroutes ${i + 2} ships from Norvik Strait`)),
  flash('Wire', 11, 20, 'Quillmere to buy Harrowfen Marine for $40 million'),
  flash('Post', 11, 22, 'Quillmere agrees to buy Harrowfen Marine in $40 million deal'),
];

test('Today leads with the most carried event, works from the keyboard, and leads to a trend’s timeline', async ({
  tagwire,
}) => {
  const { page } = tagwire;
  await tagwire.add('news.jsonl', NEWS);
  await page.getByRole('navigation').getByText('Today').click();
  const [cards, current] = [page.locator('.event-card'), page.locator('.event-card[aria-current=true]')];
  await expect(cards.first()).toContainText(/Harrowfen.*In 2 sources/);
  await expect(page.locator('.trend-list').getByRole('button', { name: /Norvik Strait/ })).toBeVisible();
  await tagwire.checkAccess();

  await page.keyboard.press('s');
  await expect(current.getByRole('img', { name: 'Starred' })).toBeVisible();
  expect(await tagwire.call('search', { query: 'is:starred' })).toHaveLength(2);

  // The page holds still under the cursor.
  const second = await cards.nth(1).locator('.event-headline').textContent();
  await page.keyboard.press('j');
  await page.keyboard.press('-');
  await expect(current).toHaveClass(/done/);
  await expect(cards.nth(1)).toContainText(second);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toContainText(second);
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();

  await page
    .locator('.trend-list')
    .getByRole('button', { name: /Norvik Strait/ })
    .click();
  await expect(page.getByRole('region', { name: 'Timeline' })).toContainText(/03-11 Wed6 articles.*reroutes/);
  await tagwire.checkAccess();
});
