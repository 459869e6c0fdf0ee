import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { _electron, test as base, expect } from '@playwright/test';

/** Gives a test the real app on a new library. Only the system's file dialogs are stood in for. */
export const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async tagwire({}, run) {
    const folder = mkdtempSync(join(tmpdir(), 'tagwire-e2e-'));
    const path = (name) => join(folder, name);
    const errors = [];

    async function launch() {
      tagwire.app = await _electron.launch({
        args: [join(import.meta.dirname, '../..'), `--user-data-dir=${path('profile')}`, '--lang=en-US'],
        env: { ...process.env, TAGWIRE_LIBRARY: path('library'), TAGWIRE_NODE: process.execPath },
      });
      tagwire.page = await tagwire.app.firstWindow();
      tagwire.page.on('pageerror', (error) => errors.push(error.message));
      tagwire.page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    }

    const tagwire = {
      errors,
      path,
      async restart() {
        await tagwire.app.close();
        await launch();
      },
      willOpen(name, contents) {
        writeFileSync(path(name), contents);
        return tagwire.app.evaluate(
          ({ dialog }, file) => void (dialog.showOpenDialog = async () => ({ filePaths: [file] })),
          path(name),
        );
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
