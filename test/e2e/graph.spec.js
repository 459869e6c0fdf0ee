import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { themedArticles } from '../support/themes';
import { button, notice, rows, test } from './app';

const placeOf = (page, id, measure) =>
  // oxlint-disable-next-line no-underscore-dangle -- Cytoscape keeps itself on its container under this name.
  page
    .locator('.canvas[data-drawn]')
    .evaluate((canvas, [own, how]) => canvas._cyreg.cy.getElementById(own)[how](), [id, measure]);
const click = async (page, id) =>
  page.locator('.canvas').click({ position: await placeOf(page, id, 'renderedPosition') });

test('from a community to a rare tag and its articles, with exports that carry a legend', async ({ tagwire }) => {
  const { page } = tagwire;
  await tagwire.add('news.jsonl', themedArticles(600));
  await button(page, 'Graph').click();
  await expect(page.getByText('37 tags, from 600 articles')).toBeVisible();
  await click(page, 'community 0');
  await expect(page.getByText('9 of 37 tags')).toBeVisible();
  await page.getByRole('button', { name: /^energy · / }).click();
  await expect.poll(() => placeOf(page, 'tag energy 3', 'nonempty')).toBe(true);
  const place = await placeOf(page, 'tag energy 3', 'position');
  await click(page, 'tag energy 3');
  await expect(page.getByRole('region', { name: 'energy 3' })).toContainText(
    /lend it evidenceenergyIs on \d+% of its articles/,
  );
  await tagwire.checkAccess();
  for (const [format, start] of [
    ['PNG', /^.PNG/],
    ['SVG', /^<svg[^]*<polygon [^]*energy 3[^]*9 of 37 tags[^]*A larger circle has more articles/],
    ['GraphML', /<desc>Articles with both tags<\/desc>[^]*<data key="communityName">energy [^]*<data key="weight">/],
  ]) {
    await tagwire.willSave(format);
    await button(page, 'Export').click();
    await page.getByRole('menuitem', { name: format }).click();
    await expect(notice(page)).toContainText(tagwire.path(format));
    expect(readFileSync(tagwire.path(format), 'latin1')).toMatch(start);
  }
  await button(page, 'Articles').click();
  await expect(rows(page).first()).toContainText('energy');
  await rows(page).first().click();
  for (const tag of ['energy 3', 'energy']) {
    await page.locator('.tag-editor .chip', { has: button(page, `Reject ${tag}`) }).hover();
    await button(page, 'Why?').click();
    await expect(page.getByRole('dialog').getByRole('combobox')).toHaveValue(tag);
    await page.keyboard.press('Escape');
  }

  await button(page, 'Graph').click();
  await page.getByRole('button', { name: /^energy · / }).click();
  await expect.poll(() => placeOf(page, 'tag energy 3', 'position')).toEqual(place);
  await button(page, 'Links').click();
  await button(page, 'energy 3 → energy').click();
  await tagwire.checkAccess();

  await page.getByRole('combobox', { name: 'Built from' }).selectOption('compare');
  const from = page.getByRole('group', { name: 'Earlier period' }).getByLabel('From');
  await from.fill('2026-01-05');
  await button(page.getByRole('navigation'), 'Models').click();
  await button(page, 'Graph').click();
  await expect(from).toHaveValue('2026-01-05');
  const rising = page.getByRole('region', { name: 'New and growing links' });
  await expect(rising).toBeVisible();
  await page.getByRole('group', { name: 'Earlier period' }).getByLabel('To').fill('2999-01-01');
  await expect(page.getByText('the earlier must end before the later begins')).toBeVisible();
  await expect(rising).toBeHidden();
});
