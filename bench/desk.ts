import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Library } from '../src/main/library/db/library';
import { replaceSuggestions } from '../src/main/library/models/suggestions';
import { ensureTag } from '../src/main/library/triage/tags';
import { setLearning } from '../src/main/service/learning/status';
import { seededRandom } from '../src/shared/random';
import { SIZES, archiveFile, archiveOf, importArchive, libraryIn } from './archive';
import { withApp, type OpenApp } from './product';
import { scratchFolder } from './scratch';
import { startTable } from './table';

// prettier-ignore
const QUERIES = [
  '', 'is:unread', 'is:suggested', 'is:starred', 'is:untagged', 'is:reviewed', 'confidence:<55',
  'tag:earn', 'tag:cocoa', 'tag:rye', 'tag:grain tag:wheat', 'tag:gold tag:ship', 'tag:crude OR tag:nat-gas', '-tag:earn -tag:acq',
  'from:"Wire 0"', 'from:"Wire 39" tag:crude', 'after:2024-02-01 before:2024-02-08', 'before:2024-02-01 tag:acq', 'after:2030',
  'the', 'oil', 'opec quota', '"interest rates"', 'zirconium', 'S&P', '10-K', 'oil -opec is:unread', 'dividend tag:acq',
  '公司', '锂', '并购', '宁德时代', '央行 降准', '美联储 OR 欧洲央行', '芯片 after:2024-02-01', 'company:300750', 'is:watched',
  'is:untagged is:unread', 'is:read', 'arrived:1h', 'is:new', 'after:14d', 'after:2024-02-01T09:30 before:2024-02-02',
  'tariff', 'rise', 'aluminium', 'US', 'opec NOT saudi', 'oil AND gas', 'refin*', 'title:oil', 'title:央行', 'note:oil',
  'oil NEAR/5 price', '央行 NEAR 降准', '"AA+"', '"98%"', '"5%"', '伊朗制裁', '美联储降息', '新能源汽车销量', 'CATL',
];
const RANKED = ['oil', 'opec quota', 'interest rates', 'zirconium', 'refin*', '公司', '央行降准', '伊朗制裁', 'CATL'];
const TOPICS = ['earthquake', '"humanoid robot"', '"oil prices"', '"Canada tariffs"', '加息', '"share buyback"']
  .map((topic) => `related:${topic}`)
  .concat('related:gold before:2024-02-01', 'like:1000', 'like:20001', 'like:40002');
// prettier-ignore
const LISTS = [
  '-is:archived', 'is:unread is:unreviewed -is:archived', 'is:new -is:archived', 'is:suggested -is:archived', 'is:starred', '',
];
const RECOUNTS = 20;
/** Long enough for the window's own sidebar to have been answered. */
const RECOUNT_PAUSE_MS = 600;
const PAGE = 100;
const ROWS_SHOWN = 40;
const BULK = 20_000;
const TAG_CHANGES = 40;
/** An analyst's pace, which also lets the background work run. */
const PAUSE_MS = 120;

/** Gives every article its true tags as suggestions, which a model would take far longer to do. */
async function prepared(data: string, folder: string, size: number): Promise<string> {
  if (!existsSync(libraryIn(folder, size))) importArchive(data, folder, size);
  const library = Library.open(libraryIn(folder, size));
  // Learning would replace these suggestions. The last row measures a model's tagging.
  setLearning(library, false);
  const random = seededRandom(1);
  let key = 0;
  if (!library.value('SELECT 1 FROM suggestions')) {
    await library.writeInSlices(archiveOf(data, size), ({ truth }) =>
      replaceSuggestions(library, {
        key: ++key,
        model: 'bench',
        suggested: truth.map((name) => ({ tag: ensureTag(library, name), confidence: 1 - 0.5 * random() ** 2 })),
        nearMisses: [],
      }),
    );
  }
  library.close();
  return library.folder;
}

const percentile95 = (times: number[]) => times.toSorted((a, b) => a - b)[Math.ceil(0.95 * times.length) - 1]!;

/** As the window asks for a list: its keys, and then the rows that it shows. */
async function firstPages({ page }: OpenApp, queries: string[], sort = 'newest'): Promise<number[]> {
  const times: number[] = [];
  for (const query of [...queries, ...queries]) {
    const time = await page.evaluate(
      async (input) => {
        const began = performance.now();
        const listing = { query: input.query, limit: input.limit, sort: input.sort, events: true };
        const { value } = (await window.tagwire.call('rows', listing)) as { value: { keys: number[] } };
        const shown = { keys: value.keys.slice(0, input.rows) };
        await Promise.all(['articles', 'eventRows'].map((name) => window.tagwire.call(name, shown)));
        return performance.now() - began;
      },
      { query: `-is:archived (${query}`, sort, limit: PAGE, rows: ROWS_SHOWN },
    );
    times.push(time);
    await setTimeout(PAUSE_MS);
  }
  return times;
}

/** All that the sidebar asks for, after a change. The first time, which fills the cache, is left out. */
async function sidebarCounts({ api }: OpenApp): Promise<number[]> {
  const times: number[] = [];
  for (const key of await api.search({ query: 'is:unread', limit: RECOUNTS + 1 })) {
    await api.act({ target: { keys: [key] }, action: { type: 'mark', mark: 'read', on: true } });
    const began = performance.now();
    await Promise.all([
      api.counts({ queries: LISTS, unit: 'events' }),
      ...LISTS.slice(0, 2).map((query) => api.tallies({ query, unit: 'events' })),
    ]);
    times.push(performance.now() - began);
    await api.undo({});
    await setTimeout(RECOUNT_PAUSE_MS);
  }
  return times.slice(1);
}

/** From the key that accepts a suggestion until the reader shows the tag as confirmed. */
async function tagChanges({ page }: OpenApp): Promise<number[]> {
  const times: number[] = [];
  await page.getByRole('navigation').getByRole('button', { name: 'Inbox' }).click();
  await page.getByRole('button', { name: /^Suggestions/ }).click();
  while (times.length < TAG_CHANGES) {
    await page.keyboard.press('j');
    await setTimeout(2 * PAUSE_MS);
    await page.locator('.reader .chip.suggested').first().waitFor();
    times.push(
      await page.evaluate(async () => {
        const confirmed = () => document.querySelectorAll('.reader .chip.confirmed').length;
        const [before, began] = [confirmed(), performance.now()];
        await new Promise<void>((shown) => {
          const observer = new MutationObserver(() => confirmed() > before && (observer.disconnect(), shown()));
          observer.observe(document.body, { subtree: true, childList: true, attributes: true });
          document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'a', bubbles: true }));
        });
        return performance.now() - began;
      }),
    );
    await setTimeout(PAUSE_MS);
  }
  return times;
}

async function bulkTagging({ api }: OpenApp): Promise<number> {
  const keys = await api.stories({ limit: BULK });
  const began = performance.now();
  await api.act({ target: { keys }, action: { type: 'decide', tag: 'bench', verdict: 'confirm' } });
  const time = performance.now() - began;
  await api.undo({});
  return time;
}

const measure = async (open: OpenApp) => [
  percentile95(await firstPages(open, QUERIES)),
  percentile95(await firstPages(open, RANKED, 'relevance')),
  percentile95(await firstPages(open, TOPICS)),
  percentile95(await sidebarCounts(open)),
  percentile95(await tagChanges(open)),
  await bulkTagging(open),
];

/** Both jobs are cancelled afterwards, which also undoes the import. */
async function underLoad(open: OpenApp, file: string): Promise<number[]> {
  const { app, api } = open;
  await app.evaluate(
    ({ dialog }, path) => void (dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [path] })),
    file,
  );
  const files = await api.chooseFiles({ kind: 'articles' });
  const jobs = Promise.allSettled([api.importFiles({ files }), api.train({ kind: 'fmlg' })]);
  const areBothAtWork = async () => (await api.jobs({})).filter(({ fraction }) => fraction).length === 2;
  while (!(await areBothAtWork())) await setTimeout(1000);
  const figures = await measure(open);
  if (!(await areBothAtWork())) throw new Error('A job ended before the measurement did.');
  for (const kind of ['import', 'train'] as const) await api.cancel({ kind });
  await jobs;
  return figures;
}

/** A model is put to use, so the whole library is being tagged. This replaces the suggestions, and so comes last. */
async function duringSweep(open: OpenApp): Promise<number[]> {
  const { api } = open;
  const activation = api.activateModel({ model: 'starter-en' }).catch(() => {});
  const isPastTheFirstPage = async () => (await api.jobs({})).some(({ fraction = 0 }) => fraction > 0.01);
  while (!(await isPastTheFirstPage())) await setTimeout(1000);
  const figures = await measure(open);
  if (!(await isPastTheFirstPage())) throw new Error('The tagging ended before the measurement did.');
  await api.cancel({ kind: 'tag' });
  await activation;
  return figures;
}

export async function benchDesk({ data, keep = scratchFolder() }: { data: string; keep?: string }): Promise<void> {
  const columns = [
    'First page, p95 ms',
    'By relevance, p95 ms',
    'By meaning, p95 ms',
    'Sidebar counts, p95 ms',
    'Tag change, p95 ms',
    `Tagging ${BULK.toLocaleString('en')}, ms`,
  ];
  const printRow = startTable(['Articles', 'While', ...columns.flatMap((column) => [column, '× the first'])]);
  let first: number[] | undefined;
  for (const size of SIZES) {
    const print = (load: string, figures: number[]) =>
      printRow([
        size.toLocaleString('en'),
        load,
        ...figures.flatMap((figure, i) => [Math.round(figure), (figure / (first ??= figures)[i]!).toFixed(1)]),
      ]);
    const more = size === SIZES.at(-1) ? archiveFile(data, keep, size, 2) : undefined;
    const library = join(scratchFolder(), 'library');
    cpSync(await prepared(data, keep, size), library, { recursive: true, preserveTimestamps: true });
    await withApp(library, async (open) => {
      await open.api.saveCompany({ name: '宁德时代', aliases: ['CATL'], tickers: ['300750'] });
      print('idle', await measure(open));
      if (!more) return;
      print('importing and training', await underLoad(open, more));
      print('tagging the whole library', await duringSweep(open));
    });
  }
}
