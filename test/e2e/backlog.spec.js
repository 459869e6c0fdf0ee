import { expect } from '@playwright/test';
import { corpus, withoutTags } from '../support/corpus';
import { button, openInbox, test } from './app';

test('tagging shows what is left, can be paused, and goes on after a restart', async ({ tagwire }) => {
  await tagwire.add('news.jsonl', withoutTags(corpus(600)));
  const activation = tagwire.page.evaluate(() => window.tagwire.call('activateModel', { model: 'starter-en' }));
  await tagwire.page.evaluate(
    () =>
      new Promise((paused) => {
        const stop = window.tagwire.listen(({ jobs }) => {
          if (!jobs?.some(({ kind }) => kind === 'tag')) return;
          stop();
          paused(window.tagwire.call('cancel', { kind: 'tag' }));
        });
      }),
  );
  expect(await activation).toMatchObject({ problem: { code: 'taggingPaused' } });
  await expect(tagwire.page.getByText(/^\d+ to tag, paused$/)).toBeVisible();
  await expect(button(tagwire.page, 'Resume tagging')).toBeVisible();

  await tagwire.restart();
  await openInbox(tagwire.page);
  await expect.poll(() => tagwire.call('backlog')).toEqual({ articles: 0, paused: false });
  await expect(tagwire.page.getByRole('button', { name: /^Suggestions\s*[1-9]/ })).toBeVisible();
});
