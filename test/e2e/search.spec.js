import { expect } from '@playwright/test';
import { button, openInbox, rows, test } from './app';

const NEWS = [
  { title: '电池板块走高', body: '午后，宁德时代(300750.SZ)涨超5%。' },
  { title: 'Trade talks stall', body: 'Officials met on Monday, and could not agree on tariffs.' },
  { title: 'Harrowfen Mill is sold', body: 'The buyer was not named.' },
].map((article) => ({ ...article, published: new Date().toISOString() }));

test('the box completes by pinyin, shows its reading and the passage, and a saved period rolls', async ({
  tagwire,
}) => {
  const { page } = tagwire;
  await tagwire.add('news.jsonl', NEWS);
  await tagwire.call('saveCompany', { name: '宁德时代', aliases: ['CATL'], tickers: [] });
  await openInbox(page);
  const box = page.getByRole('searchbox', { name: 'Search' });

  await box.fill('tariff');
  await expect(page.getByRole('group', { name: 'How the query is read' })).toContainText('tariffs');
  await expect(rows(page).locator('.passage mark')).toHaveText(['tariffs']);

  await box.fill('ndsd');
  await expect(page.getByRole('listbox', { name: 'Completions' })).toContainText('宁德时代');
  await tagwire.checkAccess();
  await box.press('Enter');
  await expect(box).toHaveValue('company:宁德时代 ');
  await box.fill('公司：ndsd');
  await box.press('Tab');
  await expect(box).toHaveValue('company:宁德时代 ');
  await expect(rows(page)).toHaveText([/电池板块走高/]);

  await box.press('Enter');
  await button(page, 'Date').click();
  await button(page, 'Last 3 days').click();
  await button(page, 'Save view').click();
  await page.getByRole('dialog').getByLabel('Name').fill('Recent');
  await button(page, 'Save').click();
  await expect.poll(() => tagwire.call('savedViews')).toMatchObject([{ query: expect.stringContaining('after:3d') }]);
});

test('a company is discovered, a list is checked, and a wrong match is dismissed', async ({ tagwire }) => {
  const { page } = tagwire;
  await tagwire.add('news.jsonl', NEWS);
  await button(page.getByRole('navigation'), 'Watchlist').click();
  await button(page, 'Add 宁德时代 to the watchlist').click();
  await expect(page.getByRole('heading', { name: '1 company' })).toBeVisible();

  await button(page, 'Add a company').click();
  await page.getByRole('dialog').getByLabel('Name', { exact: true }).fill('300750');
  await button(page, 'Save').click();
  await expect(page.getByRole('radio', { name: 'It is 宁德时代' })).toBeVisible();
  await button(page, 'Cancel').click();

  await tagwire.willOpen('list.csv', 'Harrowfen PLC,HFN LN Equity\nQuillmere Inc,QLM US Equity\n');
  await button(page, 'Import a list').click();
  await expect(page.getByRole('dialog').locator('tbody tr')).toHaveText([/Quillmere.*No match/, /Harrowfen.*1$/]);
  await tagwire.checkAccess();
  await button(page, 'Done').click();

  await button(page, 'Harrowfen PLC').click();
  await button(page, '1 story').click();
  await button(page.getByRole('group', { name: 'Companies named' }), 'Harrowfen PLC').click();
  await page.getByRole('menuitem', { name: /Never meant in “Harrowfen Mill”/ }).click();
  await button(page, 'Save').click();
  await expect.poll(() => tagwire.call('search', { query: 'company:HFN' })).toEqual([]);
});
