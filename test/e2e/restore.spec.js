import { expect } from '@playwright/test';
import { button, notice, test } from './app';

const flash = (minute, title, body) => ({
  title,
  body,
  published: new Date(Date.UTC(2026, 2, 3, 9, minute)).toISOString(),
});

test('a restore says that it is done and leaves the news new, and a bare headline opens on its story', async ({
  tagwire,
}) => {
  const { page } = tagwire;
  await tagwire.call('looking', { look: 'caughtUp' });
  await tagwire.add('news.jsonl', [
    flash(1, 'NORVIK STEEL TO BUY HALDEN MINING'),
    flash(
      2,
      'NORVIK STEEL TO BUY HALDEN MINING FOR CASH',
      'Norvik Steel said it will buy Halden Mining before the summer.',
    ),
  ]);
  await tagwire.call('looking', { look: 'staying' });
  await button(page, 'Settings').click();
  await button(page, 'Back up now').click();
  await page
    .getByRole('row', { name: /Made by you/ })
    .getByRole('button')
    .click();
  await page.getByRole('dialog').getByRole('button', { name: 'Restore' }).click();
  await expect(notice(page)).toContainText('Restored the backup of');
  await expect(page.getByText(/2 new articles in 1 event/)).toBeVisible();

  await expect(page.locator('.event-headline')).toHaveText('NORVIK STEEL TO BUY HALDEN MINING');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog').locator('.body')).toContainText('before the summer');
});
