import { expect } from '@playwright/test';
import { button, notice, test } from './app';

const sheet = (title) => `甲,Desk\n${title},crude\n`;

test('a daily table is asked about once, until it is forgotten', async ({ tagwire }) => {
  const { page } = tagwire;
  const dialog = page.getByRole('dialog');
  async function choose(name, title) {
    await tagwire.willOpen(name, sheet(title));
    await button(page, 'Choose files').click();
  }
  await button(page.getByRole('navigation'), 'Sources').click();
  await choose('desk-0302.csv', 'Oil');
  await dialog.getByRole('combobox', { name: '甲' }).selectOption('title');
  await dialog.getByRole('combobox', { name: 'Desk' }).selectOption('tags');
  await button(dialog, 'Import').click();
  await expect(notice(page)).toContainText('1 added');

  await choose('desk-0303.csv', 'Gas');
  await expect.poll(async () => (await tagwire.call('search', { query: 'tag:crude' })).length).toBe(2);
  await expect(dialog).toBeHidden();
  await tagwire.checkAccess();

  await button(page, 'Ask again about tables like desk-0303.csv').click();
  await expect(page.getByText('Tables that Tagwire knows')).toBeHidden();
  await choose('desk-0304.csv', 'Tin');
  await expect(dialog.getByRole('alert')).toContainText('Choose “Title” or “Body” below');
});
