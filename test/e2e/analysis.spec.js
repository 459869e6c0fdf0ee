import { expect } from '@playwright/test';
import { corpus, withoutTags } from '../support/corpus';
import { button, notice, test } from './app';

const MISLABELLED = { ...corpus(4, 9)[3], labels: ['并购'] };

test.beforeEach(async ({ tagwire }) => {
  await tagwire.call('setLearning', { on: false });
  await tagwire.add('train.jsonl', corpus(120), { split: 'train' });
  await tagwire.add('test.jsonl', [...corpus(40, 2), MISLABELLED], { split: 'test' });
  await tagwire.call('train', { kind: 'linear' });
});

test('from a tail tag’s miss to its correction, and on to its queue', async ({ tagwire }) => {
  const { page } = tagwire;
  await tagwire.add('today.jsonl', withoutTags(corpus(12, 3)));
  await button(page, 'Quality').click();
  await page.getByRole('checkbox', { name: 'Rare tags only' }).check();
  await tagwire.checkAccess();
  await button(page, '并购').click();
  await expect(page.getByText('It is measured on 41 stories that have the tag.')).toBeVisible();
  await tagwire.checkAccess();
  await button(page.getByRole('region', { name: 'Misses' }), MISLABELLED.title).click();
  await button(page, 'It is not “并购”').click();
  await expect(page.getByText('It is measured on 40 stories that have the tag.')).toBeVisible();
  await expect(page.getByText('1 article was corrected after')).toBeVisible();

  await page.getByRole('slider', { name: 'Threshold' }).fill('-1');
  await button(page, 'Use this threshold').click();
  await expect(button(page, 'Back to the model’s own')).toBeVisible();
  await button(page, 'Find more examples').click();
  await button(page, 'One by one').click();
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

test('a spot check is answered by keys, and ends in a verdict', async ({ tagwire }) => {
  const { page } = tagwire;
  const news = corpus(80, 3);
  await tagwire.add('today.jsonl', withoutTags(news));
  await button(page, 'Quality').click();
  await expect(page.getByText('This rests on 3 of your 3 tags')).toBeVisible();
  await button(page, '并购').click();
  await button(page, 'Check 12 stories').click();
  const dialog = page.getByRole('dialog');
  for (let asked = 1; asked <= 12; asked++) {
    await expect(dialog).toContainText(`${asked} / 12`);
    const text = await dialog
      .getByRole('article')
      .filter({ has: page.getByRole('heading') })
      .textContent();
    if (asked === 1) await tagwire.checkAccess();
    await page.keyboard.press(news.find(({ body }) => text.endsWith(body)).labels.includes('并购') ? 'a' : 'r');
  }
  await expect(dialog.getByRole('status')).toContainText(/^Reliable.*This counts 12 answers in spot checks/);
});

test('a model that is not in use is deleted, after a confirmation', async ({ tagwire }) => {
  const { page } = tagwire;
  const old = page.getByRole('row').filter({ hasText: '120 articles · 3 tags · linear', hasNotText: 'In use' });
  const { id: active } = await tagwire.call('train', { kind: 'linear', seed: 2 });
  await button(page.getByRole('navigation'), 'Models').click();
  await expect(old).toContainText(/\d+ \(\d+–\d+\)/);
  await old.getByRole('button', { name: /^Delete/ }).click();
  await tagwire.checkAccess();
  await button(page.getByRole('dialog'), 'Cancel').click();
  await expect(page.getByRole('button', { name: /^Delete/ })).toHaveCount(1);
  await old.getByRole('button').first().click();
  await button(page, 'Delete').click();
  await button(page.getByRole('dialog'), 'Delete').click();
  await expect(notice(page)).toContainText('Deleted “');
  await expect(page.getByRole('button', { name: /^Delete/ })).toHaveCount(0);
  expect(await tagwire.call('models')).toMatchObject([{ id: active }]);
});
