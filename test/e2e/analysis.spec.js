import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { corpus, withoutTags } from '../support/corpus';
import { button, notice, rows, test } from './app';

const MISLABELLED = { ...corpus(4, 9)[3], labels: ['并购'] };

test.beforeEach(async ({ tagwire }) => {
  await tagwire.add('train.jsonl', corpus(120), { split: 'train' });
  await tagwire.add('test.jsonl', [...corpus(40, 2), MISLABELLED], { split: 'test' });
  await tagwire.call('train', { kind: 'linear' });
});

const placeOf = (page, name, measure) =>
  // oxlint-disable-next-line no-underscore-dangle -- Cytoscape keeps itself on its container under this name.
  page
    .locator('.canvas[data-drawn]')
    .evaluate((canvas, [id, how]) => canvas._cyreg.cy.getElementById(id)[how](), [`tag ${name}`, measure]);

test('from a node of the graph to its articles', async ({ tagwire }) => {
  const { page } = tagwire;
  await button(page, 'Graph').click();
  const place = await placeOf(page, '并购', 'position');
  await page.locator('.canvas').click({ position: await placeOf(page, '并购', 'renderedPosition') });
  await expect(page.getByRole('region', { name: '并购' })).toContainText(/Articles30.*earnings13%/);
  await tagwire.checkAccess();
  for (const [format, start] of [
    ['PNG', /^.PNG/],
    ['SVG', /^<svg[^]*earnings/],
    ['GraphML', /<edge source="n\d" target="n0"><data key="weight">0.1333/],
  ]) {
    await tagwire.willSave(format);
    await button(page, 'Export').click();
    await page.getByRole('menuitem', { name: format }).click();
    await expect(notice(page)).toContainText(tagwire.path(format));
    expect(readFileSync(tagwire.path(format), 'latin1')).toMatch(start);
  }
  await button(page, 'Articles').click();
  await expect(page.getByText('30 stories')).toBeVisible();
  await expect(rows(page).first()).toContainText('并购');

  await button(page, 'Graph').click();
  expect(await placeOf(page, '并购', 'position')).toEqual(place);
  await button(page, 'Links').click();
  await button(page, '并购 → earnings').click();
  await tagwire.checkAccess();
  await button(page, 'Articles').click();
  await expect(rows(page)).toHaveCount(4);
});

test('from a tail tag’s miss to its correction, and on to its queue', async ({ tagwire }) => {
  const { page } = tagwire;
  await tagwire.add('today.jsonl', withoutTags(corpus(12, 3)));
  await button(page, 'Quality').click();
  await page.getByRole('checkbox', { name: 'Rare tags only' }).check();
  await tagwire.checkAccess();
  await button(page, '并购').click();
  await expect(page.getByText('Finds 10 of 11 such stories')).toBeVisible();
  await tagwire.checkAccess();
  await button(page.getByRole('region', { name: 'Misses' }), MISLABELLED.title).click();
  await button(page, 'It is not “并购”').click();
  await expect(page.getByText('Finds 10 of 10 such stories')).toBeVisible();
  await expect(page.getByText('1 test article was corrected after')).toBeVisible();

  await page.getByRole('slider', { name: 'Threshold' }).fill('-1');
  await button(page, 'Use this threshold').click();
  await expect(button(page, 'Back to the model’s own')).toBeVisible();
  await button(page, 'Find more examples').click();
  await expect(page.getByText('This may be an example of “并购”.')).toBeVisible();
  await tagwire.checkAccess();
  await page.keyboard.press('Enter');
  await expect(page.getByText('2 taught since the last training')).toBeVisible();

  for (const view of ['Tags', 'Models', 'Settings']) {
    await button(page.getByRole('navigation'), view).click();
    await expect(page.getByRole('heading', { name: view, exact: true })).toBeVisible();
    await tagwire.checkAccess();
  }
});

test('a model that is not in use is deleted, after a confirmation', async ({ tagwire }) => {
  const { page } = tagwire;
  const [{ id: old }] = await tagwire.call('models');
  const { id: active } = await tagwire.call('train', { kind: 'linear', seed: 2 });
  await button(page.getByRole('navigation'), 'Models').click();
  await button(page, `Delete ${old}`).click();
  await tagwire.checkAccess();
  await button(page.getByRole('dialog'), 'Cancel').click();
  await expect(page.getByRole('button', { name: /^Delete/ })).toHaveCount(1);
  await button(page, old).click();
  await button(page, 'Delete').click();
  await button(page.getByRole('dialog'), 'Delete').click();
  await expect(notice(page)).toContainText(`Deleted “${old}”.`);
  await expect(page.getByRole('button', { name: /^Delete/ })).toHaveCount(0);
  expect(await tagwire.call('models')).toMatchObject([{ id: active }]);
});
