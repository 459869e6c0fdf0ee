import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { childrenOf } from '../support/processes';
import { test } from './app';

test('Help opens the log in both languages, and it records a crash and the restart', async ({ tagwire }) => {
  const { app, path } = tagwire;
  const file = path('data/logs/tagwire.log');
  for (const [language, label] of [
    ['zh', '打开日志'],
    ['en', 'Open the Log'],
  ]) {
    await tagwire.call('preferences', { language });
    const opened = await app.evaluate(
      ({ Menu, shell }, wanted) =>
        new Promise((resolve) => {
          shell.openPath = async (given) => (resolve(given), '');
          Menu.getApplicationMenu()
            .items.at(-1)
            .submenu.items.find((item) => item.label === wanted)
            .click();
        }),
      label,
    );
    expect(opened).toBe(file);
  }

  if (process.platform !== 'linux') return;
  await tagwire.call('overview');
  process.kill(childrenOf(await app.evaluate(() => process.pid), 'service')[0], 'SIGKILL');
  await expect
    .poll(() => readFileSync(file, 'utf8'))
    .toMatch(
      /app\[\d+\] started: version=.*service crashed: pid=\d+ signal=SIGKILL.*service restarted.*library opened/s,
    );
});
