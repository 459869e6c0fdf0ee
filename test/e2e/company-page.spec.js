import { expect } from '@playwright/test';
import { button, test } from './app';

test('a company’s page shows a view from a sent note, and offers a name that the news uses', async ({ tagwire }) => {
  const { page } = tagwire;
  await tagwire.add('news.jsonl', [
    { title: 'Bank results', body: 'Harrowfen Quill Group beat forecasts, and analysts said Harrowfen would hire.' },
    { title: 'Harrowfen cuts its oil forecast' },
  ]);
  await tagwire.call('saveCompany', { name: 'Harrowfen Quill Group', aliases: [], tickers: [] });
  const { note, items } = await tagwire.call('addToNote', { keys: [1] });
  await tagwire.call('editNoteItem', { item: items[0], view: 'We stay neutral.' });
  await tagwire.call('markNoteSent', { note });
  await button(page.getByRole('navigation'), 'Watchlist').click();
  await button(page, 'Harrowfen Quill Group').click();
  await expect(page.locator('.company-note')).toHaveText([/We stay neutral.*Sent.*Bank results/]);
  await expect(button(page, 'Add this name')).toBeVisible();
  await button(page, 'Add this name').click();
  await expect(button(page, '2 stories')).toBeVisible();
});
