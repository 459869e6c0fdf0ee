import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import axe from 'axe-core';
import { _electron, test as base, expect } from '@playwright/test';
import { jsonLines } from '../support/corpus';
import { withOwnDisplay } from './display';

export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const rows = (page) => page.getByRole('listbox', { name: 'Articles' }).getByRole('option');
export const openInbox = (page) => button(page.getByRole('navigation'), 'Inbox').click();
export const notice = (page) => page.locator('.notices');

/** Gives a test the real app on a new library. Only the system's file dialogs are stood in for. */
export const test = base.extend({
  /** Adds to the launch's `args` and `env`, given the test's `path`. */
  extras: [{ launch: () => ({}) }, { option: true }],
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  display: [({}, run) => withOwnDisplay(run), { scope: 'worker' }],
  async tagwire({ extras, display }, run) {
    const folder = mkdtempSync(join(tmpdir(), 'tagwire-e2e-'));
    const path = (name) => join(folder, name);
    const errors = [];

    const { args = [], env } = extras.launch(path);
    const command = {
      args: [join(import.meta.dirname, '../..'), `--user-data-dir=${path('profile')}`, '--lang=en-US', ...args],
      env: {
        ...process.env,
        ...display,
        // More would only spin on the other worker's core.
        TF_NUM_INTRAOP_THREADS: '1',
        TF_NUM_INTEROP_THREADS: '1',
        TAGWIRE_LIBRARY: path('library'),
        TAGWIRE_DATA: path('data'),
        TAGWIRE_KEYCHAIN: 'off',
        TAGWIRE_NODE: process.execPath,
        ...env,
      },
    };

    async function launch() {
      tagwire.app = await _electron.launch(command);
      tagwire.page = await tagwire.app.firstWindow();
      tagwire.page.on('pageerror', (error) => errors.push(error.message));
      tagwire.page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    }

    const tagwire = {
      command,
      errors,
      path,
      /** Calls the service as the window does, to set a scene. */
      async call(name, input = {}) {
        const outcome = await tagwire.page.evaluate((call) => window.tagwire.call(...call), [name, input]);
        expect(outcome.problem).toBeUndefined();
        return outcome.value;
      },
      async add(name, articles, options) {
        await tagwire.willOpen(name, jsonLines(articles));
        return tagwire.call('importFiles', {
          files: await tagwire.call('chooseFiles', { kind: 'articles' }),
          ...options,
        });
      },
      async restart(meanwhile) {
        await tagwire.app.close();
        await meanwhile?.();
        await launch();
      },
      willOpen(name, contents) {
        writeFileSync(path(name), contents);
        return tagwire.app.evaluate(
          ({ dialog }, file) => void (dialog.showOpenDialog = async () => ({ filePaths: [file] })),
          path(name),
        );
      },
      /** Fails on any serious or critical finding, in light and in dark. */
      async checkAccess() {
        const { page } = tagwire;
        await page.evaluate(axe.source);
        for (const colorScheme of ['dark', 'light']) {
          await page.emulateMedia({ colorScheme });
          const { violations } = await page.evaluate(() =>
            window.axe.run({ resultTypes: ['violations'], preload: false }),
          );
          const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
          expect(
            serious.flatMap(({ id, nodes }) =>
              nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
            ),
          ).toEqual([]);
        }
      },
      willSave: (name) =>
        tagwire.app.evaluate(
          ({ dialog }, filePath) => void (dialog.showSaveDialog = async () => ({ filePath })),
          path(name),
        ),
    };

    await launch();
    await run(tagwire);
    await tagwire.app.close();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    expect(errors).toEqual([]);
  },
});
