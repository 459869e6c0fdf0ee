import { percent } from '../src/main/cli/text';
import { mean } from '../src/main/ml/metrics/compare';
import { chunks } from '../src/shared/chunks';
import { seededRandom, shuffled } from '../src/shared/random';
import { macroF1, newLibrary, withTag } from './analyst';
import { readCorpus, type CorpusArticle } from './corpus';
import { startTable } from './table';

const [NEW_TAGS, EXAMPLES, CANDIDATES] = [10, 5, 10];
const [REVIEWED, WAITING] = [2000, 3000];
/** A tag is fit to be new if this share of the articles has it. */
const SHARE = { least: 0.005, most: 0.03 };

async function simulate(pool: CorpusArticle[], measured: CorpusArticle[]) {
  const [reviewed, waiting] = [pool.slice(0, REVIEWED), pool.slice(REVIEWED, REVIEWED + WAITING)];
  const isFit = (tag: string) =>
    [waiting, measured]
      .map((some) => withTag(some, tag).length / some.length)
      .every((share) => share >= SHARE.least && share <= SHARE.most);
  const tags = [...new Set(waiting.flatMap(({ labels }) => labels))].filter(isFit).slice(0, NEW_TAGS);

  const library = newLibrary();
  const { api } = library;
  const train = () => api.train({ settings: { budget: 'quick' } });
  await library.addReviewed(
    reviewed.map((article) => ({ ...article, labels: article.labels.filter((tag) => !tags.includes(tag)) })),
  );
  await library.addUntagged(waiting);
  await train();
  const batches = chunks(await api.search({ query: 'is:unreviewed' }), 1000);
  const stored = (await Promise.all(batches.map((keys) => api.articles({ keys })))).flat();
  const keyOf = new Map(stored.map(({ id, key }) => [id, key]));

  const found: number[] = [];
  for (const tag of tags) {
    const examples = withTag(waiting, tag).flatMap(({ id }) => keyOf.get(id) ?? []);
    await api.saveTag({ tag });
    const picks = await api.queue({ tag, size: CANDIDATES });
    found.push(picks.filter(({ key }) => examples.includes(key)).length / CANDIDATES);
    await api.act({
      target: { keys: examples.slice(0, EXAMPLES) },
      action: { type: 'decide', tag, verdict: 'confirm' },
    });
  }
  await train();
  const counts = await library.countHits(measured, tags).finally(library.close);
  const total = (name: keyof (typeof counts)[number]) => mean(counts.map((own) => own[name]));
  return [mean(found), total('hits') / total('suggested'), total('hits') / total('support'), macroF1(counts)];
}

export async function benchNewTags({ data, corpus, validate }: { data: string; corpus: string[]; validate?: boolean }) {
  const printRow = startTable(['Corpus', 'Candidates that are right', 'Precision', 'Recall', 'Macro-F1']);
  for (const name of corpus) {
    const pool = shuffled(readCorpus(data, name, 'train'), seededRandom(1));
    const measured = validate ? pool.slice(REVIEWED + WAITING).slice(0, WAITING) : readCorpus(data, name, 'test');
    printRow([name, ...(await simulate(pool, measured)).map(percent)]);
  }
}
