import { expect } from '@playwright/test';
import { TAGS, corpus, withoutTags } from '../support/corpus';
import { button, test } from './app';

test('a kind with too little to learn from warns first, and takes over only when asked to', async ({ tagwire }) => {
  const { page } = tagwire;
  const active = async () => (await tagwire.call('models')).find((model) => model.active)?.kind;
  await tagwire.add('news.jsonl', withoutTags(corpus(40)));
  await tagwire.call('addTags', { tags: TAGS.map((name) => ({ name })) });
  const keys = await tagwire.call('search', { query: 'profit' });
  await tagwire.call('act', { target: { keys }, action: { type: 'decide', tag: TAGS[0], verdict: 'confirm' } });
  await expect.poll(active, { timeout: 60_000 }).toBe('auto');

  await button(page, 'Models').click();
  await page.getByText('Linear', { exact: true }).click();
  await expect(page.getByText('This kind learns only from examples')).toBeVisible();
  await button(page, 'Train').click();
  await expect(page.getByText('cannot suggest 2 of your 3 tags')).toBeVisible({ timeout: 60_000 });
  expect(await active()).toBe('auto');
  await button(page, 'Use it anyway').click();
  await expect.poll(active).toBe('linear');
  await expect(button(page, 'Use it anyway')).toBeHidden();
});
