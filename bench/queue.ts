import { percent } from '../src/main/cli/text';
import type { Api } from '../src/shared/contract';
import { seededRandom, shuffled } from '../src/shared/random';
import { macroF1, newLibrary } from './analyst';
import { readCorpus, type CorpusArticle } from './corpus';
import { startTable } from './table';

const [START, ROUNDS, REVIEWS_A_ROUND] = [200, 8, 100];

interface Options {
  data: string;
  corpus: string;
  seeds: number;
  validate?: boolean;
}

/** Answers as an analyst who knows the true tags. */
async function review(api: Api, key: number, labels: string[], chosen: boolean): Promise<void> {
  const target = { keys: [key] };
  await api.act({ target, action: { type: 'answer', verdict: 'reject' } });
  for (const tag of labels) await api.act({ target, action: { type: 'decide', tag, verdict: 'confirm' } });
  await api.act({ target, action: { type: 'review', chosen } });
}

/** Random order puts every review into training, which favours it: the queue gives some of its own to the test split. */
async function simulate(pool: CorpusArticle[], measured: CorpusArticle[], order: 'queue' | 'random'): Promise<number> {
  const library = newLibrary();
  const { api } = library;
  const known = order === 'random' ? START + ROUNDS * REVIEWS_A_ROUND : START;
  // With every tag there from the start, each review covers them all, as it does in the random order.
  for (const tag of new Set(pool.flatMap(({ labels }) => labels))) await api.saveTag({ tag });
  await library.addReviewed(pool.slice(0, known));
  if (order === 'queue') await library.addUntagged(pool.slice(known));
  await api.train({ kind: 'linear' });

  const truth = new Map(pool.map(({ id, labels }) => [id, labels]));
  for (let round = 0; order === 'queue' && round < ROUNDS; round++) {
    const picks = await api.queue({ size: REVIEWS_A_ROUND });
    const articles = await api.articles({ keys: picks.map(({ key }) => key) });
    for (const [i, { key, id }] of articles.entries())
      await review(api, key, truth.get(id)!, picks[i]!.reason !== 'random');
    await api.train({ kind: 'linear' });
  }
  const tags = [...new Set(measured.flatMap(({ labels }) => labels))];
  return macroF1(await library.countHits(measured, tags).finally(library.close));
}

export async function benchQueue({ data, corpus, seeds, validate }: Options): Promise<void> {
  const train = readCorpus(data, corpus, 'train');
  const measured = validate ? train.splice(Math.floor(0.8 * train.length)) : readCorpus(data, corpus, 'test');
  const printRow = startTable(['Seed', 'Macro-F1, random order', 'Macro-F1, the queue', 'Gain']);
  for (let seed = 1; seed <= seeds; seed++) {
    const pool = shuffled(train, seededRandom(seed));
    const [random, queue] = [await simulate(pool, measured, 'random'), await simulate(pool, measured, 'queue')];
    printRow([seed, ...[random, queue, queue - random].map(percent)]);
  }
}
