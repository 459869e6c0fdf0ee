import { expect } from '@playwright/test';
import { news, unread } from '../support/news';
import { button, openInbox, rows, test } from './app';

test('named topics tag the news with no training, and one is taught from the keyboard', async ({ tagwire }) => {
  const { page } = tagwire;
  await button(page.getByRole('navigation'), 'Today').click();
  await button(page.locator('.welcome'), '简体中文').click();
  await expect(button(page.getByRole('navigation'), '今日')).toBeVisible();
  await button(page.locator('.welcome'), 'English').click();
  const stories = news(200);
  await tagwire.add('news.jsonl', unread(stories));
  await openInbox(page);
  await button(page, 'Choose topics').click();
  await button(page, 'Commodities').click();
  await page.getByRole('checkbox', { name: /^Gold and silver/ }).check();
  await page.getByLabel('Your own').fill('Ports: cargo, museum');
  await tagwire.checkAccess();
  await button(page, 'Add 2 tags').click();
  await expect(rows(page).locator('.chip', { hasText: 'Gold and silver' }).first()).toBeVisible({ timeout: 60_000 });
  await expect(button(page, 'Choose topics')).toBeHidden();

  await button(page.getByRole('navigation'), 'Tags').click();
  await button(page, 'Teach “Ports”').click();
  const asked = page.getByRole('group', { name: 'Which of these are about “Ports”?' }).locator('label');
  await expect(asked).toHaveCount(20, { timeout: 60_000 });
  await tagwire.checkAccess();
  await page.keyboard.press('Enter');
  const isRight = (text) => stories.find(({ body }) => text.endsWith(body)).topic === 'Shipping';
  const answers = (await asked.allTextContents()).map(isRight);
  for (const answer of answers) await page.keyboard.press(answer ? 'a' : 'r');
  await page.keyboard.press('Enter');
  const right = answers.filter(Boolean).length;
  await expect(page.locator('.teach-head dd').first()).toHaveText(String(right), { timeout: 60_000 });
  expect(await tagwire.call('tagUse', { tag: 'Ports' })).toMatchObject({ confirmed: right, rejected: 20 - right });

  // Enter saves, and does not press the button that was last clicked.
  await expect(asked).toHaveCount(20);
  await button(page, 'Tick all').click();
  await page.keyboard.press('Enter');
  await expect.poll(() => tagwire.call('tagUse', { tag: 'Ports' })).toMatchObject({ confirmed: right + 20 });
  expect(await tagwire.call('models')).toMatchObject([{ id: 'learning' }]);
});
