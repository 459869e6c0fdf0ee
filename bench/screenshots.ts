// The README's pictures, from the real app on the sample news.
import { join } from 'node:path';
import { expect } from '@playwright/test';
import english from '../resources/sample/en.json';
import { ROOT, withApp } from './product';
import { scratchFolder } from './scratch';

const SETTLE_MS = 2500;
const NOTE = {
  query: english.companies.map((name) => `title:"${name}"`).join(' OR '),
  events: 6,
  summary: 'Company news leads a quiet morning. Nothing here changes our estimates.',
  view: 'We expected this, and keep our rating.',
};

export function takeScreenshots(): Promise<void> {
  return withApp(scratchFolder(), async ({ page, api }) => {
    const open = (name: string) => page.getByRole('navigation').getByRole('button', { name, exact: true }).click();
    async function shoot(name: string) {
      await page.waitForTimeout(SETTLE_MS);
      await page.screenshot({ path: join(ROOT, 'docs', 'images', `${name}.png`) });
    }
    await page.setViewportSize({ width: 1280, height: 700 });
    await api.importSample({ language: 'en' });
    await api.saveView({ name: 'Deals and debt', query: 'tag:M&A OR tag:Debt', notify: true });
    // The library learns the sample's tags by itself.
    await expect.poll(() => api.search({ query: 'is:suggested' }), { timeout: 120_000 }).not.toHaveLength(0);
    await expect.poll(() => api.backlog({}), { timeout: 120_000 }).toMatchObject({ articles: 0 });

    await open('Today');
    await page.getByRole('button', { name: 'No, thanks' }).click();
    await page.locator('.event-card').first().waitFor();
    await page.mouse.move(0, 0);
    await shoot('today');

    await open('Inbox');
    await page.getByRole('button', { name: /^Suggestions/ }).click();
    await page
      .getByRole('option')
      .filter({ hasNotText: /\p{Script=Han}/u })
      .filter({ has: page.locator('.chip.suggested') })
      .first()
      .click();
    await page.locator('.reader .chip.suggested > span').first().hover();
    await shoot('inbox');

    const { note } = await api.draftNote({ language: 'en', query: NOTE.query, events: NOTE.events });
    await api.editNote({ note, summary: NOTE.summary });
    await api.editNoteItem({ item: (await api.note({ note }))!.items[0]!.id, view: NOTE.view });
    await open('Note');
    await page.locator('.sheet').waitFor();
    await shoot('note');

    await open('Quality');
    await page.getByRole('table').first().waitFor();
    await shoot('quality');

    // The sample has too few tags for communities, so the graph opens on the tags themselves.
    await open('Graph');
    await page.locator('[data-drawn]').waitFor();
    await shoot('graph');
  });
}
