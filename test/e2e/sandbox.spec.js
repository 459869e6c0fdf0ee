import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { expect } from '@playwright/test';
import { test } from './app';

test('the page has no Node, no network, no way out and no files of its own choosing', async ({ tagwire }) => {
  const { app, page } = tagwire;
  const requests = [];
  const server = createServer((request, response) => response.end(String(requests.push(request.url))));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = `http://127.0.0.1:${server.address().port}/`;

  const markup = `<img src="${address}" onerror="window.ran = true">`;
  await tagwire.add('markup.jsonl', [{ title: markup, body: `<p>${markup}</p>`, labels: [markup], url: 'file:///' }]);
  await expect(page.getByRole('article').getByRole('heading')).toHaveText(markup);
  await expect(page.getByRole('button', { name: /^Load the picture/ })).toBeVisible();
  await expect(page.getByRole('button', { name: 'Open the original' })).toHaveCount(0);

  const preferences = await app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
  );
  expect(preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });

  const attempts = await page.evaluate(
    async ({ url, file }) => {
      document.body.append(Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }));
      const refusal = async (name, input) => (await window.tagwire.call(name, input)).problem?.code;
      const result = {
        node: typeof require + typeof process,
        fetched: await fetch(url).then(
          () => true,
          () => false,
        ),
        opened: window.open(url) !== null,
        ran: 'ran' in window,
        refusals: [
          await refusal('exportArticles', { file }),
          await refusal('openLink', { url: 'file:///' }),
          await refusal('constructor', {}),
        ],
      };
      location.href = url;
      await new Promise((resolve) => setTimeout(resolve, 500));
      return { ...result, location: location.href };
    },
    { url: address, file: tagwire.path('unasked.csv') },
  );
  server.close();
  expect(attempts).toEqual({
    node: 'undefinedundefined',
    fetched: false,
    opened: false,
    ran: false,
    refusals: ['fileNotChosen', 'badArguments', 'badArguments'],
    location: 'tagwire://app/index.html',
  });
  expect([requests, existsSync(tagwire.path('unasked.csv'))]).toEqual([[], false]);
  expect(tagwire.errors.splice(0).join()).toContain('Content Security Policy');
});
