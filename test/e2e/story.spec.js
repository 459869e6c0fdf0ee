import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { corpus, jsonLines, withoutTags } from '../support/corpus';
import { button, openInbox, rows, test } from './app';

const confirmImport = (page) => button(page.getByRole('dialog'), 'Import').click();

test('import, train, tag new articles, filter, export, and find it all again', async ({ tagwire }) => {
  const { page } = tagwire;
  const tagged = corpus(200).map(({ labels, ...article }) => ({ ...article, tags: JSON.stringify(labels) }));
  await tagwire.willOpen('tagged.csv', stringify(tagged, { header: true }));
  await button(page, 'Import a file').click();
  await confirmImport(page);
  await expect(page.getByRole('status')).toContainText('200 added');

  await button(page, 'Models').click();
  await expect(page.getByRole('radio', { name: /^Balanced about \d/ })).toBeVisible({ timeout: 60_000 });
  await tagwire.checkAccess();
  await page.getByText('Advanced').click();
  await page.getByTitle('epochs', { exact: true }).locator('..').getByRole('textbox').fill('5');
  await button(page, 'Train').click();
  await expect(page.getByText(/At most .* left/)).toBeVisible();
  await expect(page.getByRole('figure').first().locator('circle')).toHaveCount(2);
  await expect(page.getByRole('status')).toContainText('The new model is ready', { timeout: 180_000 });
  await button(page, 'Results by tag').click();
  await expect(page.getByRole('row', { name: /并购/ })).toContainText(/Reliable|Check its/);

  await openInbox(page);
  // These articles are drawn from a few words, so some would pass for one event.
  await button(page, 'By event').click();
  const fresh = corpus(12, 2);
  await tagwire.willOpen('today.jsonl', jsonLines(withoutTags(fresh)));
  await button(page, 'Import').click();
  await confirmImport(page);
  await expect(page.getByRole('status')).toContainText('Suggested tags for 9 articles');
  await page.getByRole('button', { name: /^Suggestions/ }).click();
  await page.getByRole('button', { name: /^并购 \d+/ }).click();
  await expect(rows(page)).toHaveCount(3);
  await page.keyboard.press('j');
  await expect(page.getByRole('article').getByRole('heading')).toHaveText(fresh[5].title);
  await button(page, 'Accept 并购').click();
  await expect(rows(page).locator('.confirmed')).toHaveCount(1);
  await page.getByRole('button', { name: /^All stories/ }).click();
  await page.getByRole('searchbox').fill('from:today.jsonl tag:并购');

  await tagwire.willSave('deals.csv');
  await button(page, 'Export').click();
  await page.getByRole('menuitem', { name: 'CSV', exact: true }).click();
  await expect(page.getByRole('status')).toContainText('Exported 3 articles');
  expect(parse(readFileSync(tagwire.path('deals.csv')), { columns: true, bom: true })).toMatchObject([
    { id: 's2-1', labels: '', suggested: '并购' },
    { id: 's2-5', labels: '并购', suggested: '', title: fresh[5].title },
    { id: 's2-9', labels: '', suggested: '并购' },
  ]);

  await button(page, 'Settings').click();
  await expect(page.getByText(/In use · [CG]PU/)).toBeVisible();
  await page.getByLabel('Language').selectOption('zh');
  await tagwire.restart();
  await button(tagwire.page, '收件箱').click();
  await expect(tagwire.page.getByRole('button', { name: '全部新闻 212' })).toBeVisible();
  await expect(tagwire.page.getByRole('button', { name: '有建议 8' })).toBeVisible();
});

test('a newcomer sees the whole job on the sample', async ({ tagwire: { page } }) => {
  await button(page, 'Try the sample news').click();
  await expect(page.getByRole('article')).toContainText('Model-written sample');
  await expect(page.getByRole('button', { name: /^Suggestions\s*[1-9]/ })).toBeVisible({ timeout: 120_000 });
  await button(page, 'Models').click();
  await button(page, 'Train').click();
  await button(page, 'Cancel').click();
  await expect(page.getByRole('status')).toHaveText('Cancelled.');
  await page.getByRole('radio', { name: /^Quick/ }).check();
  await button(page, 'Train').click();
  await button(page, 'See its suggestions').click({ timeout: 180_000 });
  await expect(rows(page).first().locator('.suggested, .guess').first()).toBeVisible();
  await button(page, 'Remove the sample').click();
  await expect(button(page, 'Import a file')).toBeVisible();
});

test('a table’s preview asks what it cannot tell, and bad rows are listed', async ({ tagwire }) => {
  const { page } = tagwire;
  await tagwire.willOpen('dates.csv', 'What,date\nFirst,03/04/2025\nSecond,soon\n');
  await button(page, 'Import a file').click();
  await expect(page.getByRole('alert')).toContainText('Choose “Title” or “Body” below');
  await page.getByRole('combobox', { name: 'What' }).selectOption('title');
  await expect(page.getByRole('alert')).toContainText('could be day first or month first');
  await page.getByRole('combobox', { name: 'Order of day and month' }).selectOption('dmy');
  await expect(page.getByRole('row', { name: /First/ })).toContainText('2025-04-03');
  await tagwire.checkAccess();
  await confirmImport(page);
  await expect(page.getByRole('dialog', { name: /skipped/ })).toContainText('dates.csv:3 “soon” is not a date');
  await page.keyboard.press('Escape');
  await expect(rows(page)).toContainText(['2025-04-03']);
});
