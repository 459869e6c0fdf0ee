// The README's pictures: a first morning in the real app, on model-written news about fictional companies.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { parse } from 'csv-parse/sync';
import { ROOT, runTagwire, withApp } from '../product';
import { scratchFolder } from '../scratch';

const SETTLE_MS = 2500;
const LOCAL_HOUR = 8;
const TOPICS = {
  Copper: '',
  'Crude oil': '',
  'Interest rates': 'central bank, bond yields',
  Takeovers: 'acquisitions, bids',
  Defaults: 'missed payments, downgrades',
  Chips: 'semiconductors',
  Tariffs: '',
  Dividends: 'buybacks',
};
const WATCHLIST = ['Yarlstead Mining', 'Oskaly Semiconductor', 'Norrowgate Telecom', 'Velmarrow Motors', '砺汀钢铁'];
const NOTE = {
  events: 5,
  summary: 'A mine outage tightens copper, and the central bank points to a spring cut.',
  view: 'Three weeks would cost 24,000 tonnes. We raise our copper forecast.',
};

/** The flashes as a file to import, dated back from now. */
function morningFile(): string {
  const text = readFileSync(join(ROOT, 'bench', 'screenshots', 'morning.tsv'));
  const flashes = parse<{ minutes: string }>(text, { delimiter: '\t', columns: true });
  const dated = flashes.map(({ minutes, ...flash }) => ({
    ...flash,
    published: new Date(Date.now() - Number(minutes) * 60_000).toISOString(),
  }));
  const file = join(scratchFolder(), 'morning.json');
  writeFileSync(file, JSON.stringify(dated));
  return file;
}

/** A zone in which it is morning now. These zones' names have their signs reversed. */
function morningZone(): string {
  const behind = ((new Date().getUTCHours() - LOCAL_HOUR + 35) % 24) - 11;
  return `Etc/GMT${behind < 0 ? '' : '+'}${behind}`;
}

export function takeScreenshots(): Promise<void> {
  process.env.TZ = morningZone();
  const library = scratchFolder();
  runTagwire(library, ['import', morningFile()]);
  return withApp(library, async ({ page, api }) => {
    const open = (name: string) => page.getByRole('navigation').getByRole('button', { name, exact: true }).click();
    async function shoot(name: string) {
      await page.waitForTimeout(SETTLE_MS);
      await page.screenshot({ path: join(ROOT, 'docs', 'images', `${name}.png`) });
    }
    await page.setViewportSize({ width: 1280, height: 700 });
    await api.addTags({ tags: Object.entries(TOPICS).map(([name, description]) => ({ name, description })) });
    for (const name of WATCHLIST) await api.saveCompany({ name, aliases: [], tickers: [] });
    await expect.poll(() => api.search({ query: 'is:suggested' }), { timeout: 120_000 }).not.toHaveLength(0);
    await expect.poll(() => api.backlog({}), { timeout: 120_000 }).toMatchObject({ articles: 0 });

    await open('Today');
    await page.locator('.event-card').first().waitFor();
    await page.mouse.move(0, 0);
    await shoot('today');

    await open('Tags');
    await page.getByRole('button', { name: 'Teach “Copper”' }).click();
    const asked = page.getByRole('group', { name: /“Copper”/ }).locator('label');
    await asked.first().waitFor();
    for (const story of await asked.filter({ hasText: /copper|铜/i }).all()) await story.click();
    await asked.first().scrollIntoViewIfNeeded();
    await shoot('teach');
    await page.keyboard.press('Enter');

    await open('Inbox');
    await page.getByRole('option').filter({ hasText: 'Fenwarp' }).first().click();
    await page.locator('.reader .chip.suggested > span').first().hover();
    await shoot('inbox');

    const { note } = await api.draftNote({ language: 'en', events: NOTE.events });
    await api.editNote({ note, summary: NOTE.summary });
    const { items } = (await api.note({ note }))!;
    await api.editNoteItem({ item: items.find((item) => /landslide/i.test(item.headline))!.id, view: NOTE.view });
    await open('Note');
    await page.locator('.sheet').waitFor();
    await shoot('note');
  });
}
