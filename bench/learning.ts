// How soon a decision shows in the newest stories' suggestions, and how quickly the window answers keys meanwhile.
import { setTimeout } from 'node:timers/promises';
import { readCorpus, writeArticles } from './corpus';
import { runTagwire, withApp, type OpenApp } from './product';
import { scratchFolder } from './scratch';
import { startTable } from './table';

const [ARTICLES, TAGS, ROUNDS] = [20_000, 50, 6];
const REVIEWED = [0, 1000, 18_000];

const quantile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))]!;

/** From a key to the next frame that shows another story. */
const pressNext = ({ page }: OpenApp) =>
  page.evaluate(async () => {
    const began = performance.now();
    const current = () => document.querySelector('.article-list')?.getAttribute('aria-activedescendant');
    const before = current();
    document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'j', code: 'KeyJ', bubbles: true }));
    do await new Promise(requestAnimationFrame);
    while (current() === before && performance.now() - began < 2000);
    if (current() === before) throw new Error('The key did not move the cursor.');
    return performance.now() - began;
  });

export async function benchLearning({ data }: { data: string }): Promise<void> {
  const articles = readCorpus(data, 'cls_telegraph', 'train').slice(-ARTICLES);
  const counts = new Map<string, number>();
  for (const { labels } of articles) for (const tag of labels) counts.set(tag, (counts.get(tag) ?? 0) + 1);
  const tags = [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)!).slice(0, TAGS);
  const printRow = startTable([
    'Reviewed',
    'Seconds to fresh suggestions: median',
    'Slowest',
    'A key meanwhile, ms: median',
    'p95',
  ]);

  for (const reviewed of REVIEWED) {
    const library = scratchFolder();
    const rows = articles.map(({ labels, ...article }, i) =>
      i < reviewed ? { ...article, labels: labels.filter((tag) => tags.includes(tag)) } : article,
    );
    runTagwire(library, ['import', writeArticles(rows)]);
    if (reviewed > 0) runTagwire(library, ['train', '--budget', 'quick']);
    await withApp(library, async (open) => {
      const { api, page } = open;
      await api.addTags({ tags: tags.map((name) => ({ name })) });
      await page.getByRole('navigation').getByRole('button', { name: 'Inbox' }).click();
      await page.getByRole('option').first().click();
      const keys = await api.search({ query: 'is:unreviewed', limit: 200 });
      const shown = async () =>
        JSON.stringify((await api.articles({ keys: keys.slice(0, 100) })).map(({ suggested }) => suggested));
      const [waits, presses]: [number[], number[]] = [[], []];
      // The first round loads the word vectors, and is not counted.
      for (let round = 0; round <= ROUNDS; round++) {
        do await setTimeout(3000);
        while ((await api.backlog({})).articles > 0);
        const [before, began] = [await shown(), performance.now()];
        await api.act({
          target: { keys: keys.slice(100 + 10 * round, 110 + 10 * round) },
          action: { type: 'decide', tag: tags.at(-1 - round)!, verdict: 'confirm' },
        });
        do {
          presses.push(await pressNext(open));
          await setTimeout(150);
        } while ((await shown()) === before);
        if (round > 0) waits.push((performance.now() - began) / 1000);
      }
      printRow([
        reviewed,
        ...[0.5, 1].map((share) => quantile(waits, share).toFixed(1)),
        ...[0.5, 0.95].map((share) => Math.round(quantile(presses, share))),
      ]);
    });
  }
}
