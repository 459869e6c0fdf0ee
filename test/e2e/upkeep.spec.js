import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import electron from 'electron';
import { QUICK, corpus } from '../support/corpus';
import { childrenOf, isRunning } from '../support/processes';
import { button, notice, openInbox, rows, test } from './app';

test.skip(process.platform !== 'linux', 'The service is found through /proc.');

test('a crashed service comes back, says so, and finishes its training', async ({ tagwire }) => {
  const { app, page } = tagwire;
  await tagwire.call('setLearning', { on: false });
  await tagwire.add('news.jsonl', corpus(160));
  const settings = { ...QUICK, epochs: 12, patience: 12 };
  const training = page.evaluate((input) => window.tagwire.call('train', input), { kind: 'fmlg', settings });
  await expect
    .poll(async () => (await tagwire.call('jobs'))[0]?.history?.length ?? 0, { intervals: [20] })
    .toBeGreaterThan(1);
  process.kill(childrenOf(await app.evaluate(() => process.pid), 'service')[0], 'SIGKILL');
  expect(await training).toMatchObject({ problem: { code: 'serviceStopped' } });
  await expect(notice(page)).toContainText('has been restarted');
  await expect
    .poll(() => tagwire.call('models'), { timeout: 90_000 })
    .toMatchObject([{ kind: 'fmlg', active: true, notes: [{ code: 'resumedTraining' }] }]);
});

test('a training that cannot go on is announced when the app opens', async ({ tagwire }) => {
  const service = childrenOf(await tagwire.app.evaluate(() => process.pid), 'service');
  await tagwire.add('news.jsonl', corpus(6));
  await tagwire.restart(async () => {
    await expect.poll(() => service.filter(isRunning)).toEqual([]);
    mkdirSync(tagwire.path('library/cache'), { recursive: true });
    writeFileSync(tagwire.path('library/cache/auto-123456.request'), 'cut short');
  });
  await expect(notice(tagwire.page)).toContainText('An unfinished training was given up');
});

test('libraries are made and reopened, a second launch gives way, and a damaged library is restored', async ({
  tagwire,
}) => {
  const { app, page, path } = tagwire;
  await tagwire.add('news.jsonl', corpus(6));
  await button(page, 'Settings').click();
  await button(page, 'Back up now').click();
  await expect(page.getByText('Made by you')).toBeVisible();
  await tagwire.checkAccess();

  await tagwire.willSave('second');
  await button(page, 'New library').click();
  await expect(button(page, 'Try the sample news')).toBeVisible();
  expect(await tagwire.call('overview')).toMatchObject({ folder: path('second'), articles: 0 });
  await button(page, 'Settings').click();
  await page
    .locator('.recent li', { hasText: path('library') })
    .getByRole('button')
    .click();
  await expect(button(page, 'Today')).toHaveAttribute('aria-current', 'page');
  await openInbox(page);
  await expect(rows(page)).toHaveCount(6);

  await app.evaluate(
    ({ BrowserWindow }) => void (BrowserWindow.getAllWindows()[0].focus = () => (globalThis.raised = true)),
  );
  const second = spawn(electron, [...tagwire.command.args, '--no-sandbox'], {
    env: tagwire.command.env,
    stdio: 'ignore',
  });
  expect(await once(second, 'exit')).toEqual([0, null]);
  await expect.poll(() => app.evaluate(() => globalThis.raised)).toBe(true);

  const service = childrenOf(await app.evaluate(() => process.pid), 'service');
  await tagwire.restart(async () => {
    await expect.poll(() => service.filter(isRunning)).toEqual([]);
    writeFileSync(path('library/library.sqlite'), 'x'.repeat(9000));
  });
  await expect(tagwire.page.getByRole('alert').first()).toContainText('damaged');
  await button(tagwire.page, 'Restore').first().click();
  await tagwire.page.getByRole('dialog').getByRole('button', { name: 'Restore' }).click();
  await openInbox(tagwire.page);
  await expect(rows(tagwire.page)).toHaveCount(6);
});
