import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom } from '../src/shared/random';
import { runTagwire, withApp, type OpenApp } from './product';
import { scratchFolder } from './scratch';
import { startTable } from './table';

const SIZES = [300, 3000];
const ARTICLES = 30_000;
/** For the app to finish starting. */
const SETTLE_MS = 2000;
const TAGS_A_THEME = 12;

/** A long tail of tags, each often with others of its theme. */
function libraryWith(tags: number): string {
  const [folder, random] = [scratchFolder(), seededRandom(1)];
  const themes = tags / TAGS_A_THEME;
  const lines = Array.from({ length: ARTICLES }, (_, i) => {
    const first = i < tags ? i : Math.floor(tags ** random()) - 1;
    const kin = () =>
      random() < 0.8
        ? (first % themes) + themes * Math.floor(TAGS_A_THEME * random() ** 2)
        : Math.floor(tags * random());
    const labels = [first, ...Array.from({ length: Math.floor(3 * random()) }, kin)].map((tag) => `主题${tag}`);
    return JSON.stringify({ id: i, title: `Story ${i}`, labels });
  });
  writeFileSync(join(folder, 'news.jsonl'), lines.join('\n'));
  runTagwire(folder, ['import', join(folder, 'news.jsonl')]);
  return folder;
}

/** Until the canvas has drawn other elements than it had. */
async function timeDrawing({ page }: OpenApp, start: () => Promise<unknown>): Promise<number> {
  const drawn = () => document.querySelector('.canvas')?.getAttribute('data-drawn') ?? null;
  const before = await page.evaluate(drawn);
  const began = performance.now();
  await start();
  await page.waitForFunction(
    (old) => (document.querySelector('.canvas')?.getAttribute('data-drawn') ?? old) !== old,
    before,
  );
  return performance.now() - began;
}

export async function benchGraph(): Promise<void> {
  const printRow = startTable([
    'Tags',
    'First opening, ms',
    '× the first',
    'Then showing every tag, ms',
    '× the first',
  ]);
  let first: number[] | undefined;
  for (const tags of SIZES) {
    const times = await withApp(libraryWith(tags), async (open) => {
      const { page } = open;
      await page.waitForTimeout(SETTLE_MS);
      return [
        await timeDrawing(open, () => page.getByRole('button', { name: 'Graph', exact: true }).click()),
        (await timeDrawing(open, () => page.getByRole('combobox', { name: 'Show' }).selectOption('all'))) +
          (await timeDrawing(open, () => page.getByLabel('Fewest articles').fill('1'))),
      ];
    });
    printRow([
      tags.toLocaleString('en'),
      ...times.flatMap((time, i) => [Math.round(time), (time / (first ??= times)[i]!).toFixed(1)]),
    ]);
  }
}
