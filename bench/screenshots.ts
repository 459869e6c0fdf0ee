import { join } from 'node:path';
import { ROOT, withApp } from './product';
import { scratchFolder } from './scratch';

const SETTLE_MS = 1200;

export function takeScreenshots(): Promise<void> {
  return withApp(scratchFolder(), async ({ page, api }) => {
    async function shoot(name: string) {
      await page.waitForTimeout(SETTLE_MS);
      await page.screenshot({ path: join(ROOT, 'docs', 'images', `${name}.png`) });
    }
    await page.setViewportSize({ width: 1280, height: 760 });
    await api.importSample({ language: 'en' });
    await api.train({ settings: { budget: 'quick' } });
    await api.saveView({ name: 'Deals and debt', query: 'tag:M&A OR tag:Debt', notify: true });
    await page.getByRole('button', { name: /^Suggestions/ }).click();
    await page
      .getByRole('option')
      .filter({ hasNotText: /\p{Script=Han}/u })
      .filter({ hasText: '%' })
      .first()
      .click();
    await page.locator('.reader .chip.suggested > span').first().hover();
    await shoot('inbox');

    await page.keyboard.press('Control+5');
    await page.locator('[data-drawn]').waitFor();
    await page.keyboard.press('/');
    await page.keyboard.press('Enter');
    await shoot('graph');

    await page.keyboard.press('Control+7');
    await page.getByRole('table').waitFor();
    await shoot('quality');
  });
}
