import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { percent } from '../src/main/cli/text';
import { openService } from '../src/main/service';
import type { Api } from '../src/shared/contract';
import { seededRandom, shuffled } from '../src/shared/random';
import { readCorpus, type CorpusArticle } from './corpus';
import { PROGRAM_FOLDER, scratchFolder } from './product';
import { startTable } from './table';

const [START, ROUNDS, REVIEWS_A_ROUND] = [200, 8, 100];

interface Options {
  data: string;
  corpus: string;
  seeds: number;
  validate?: boolean;
}

/** Over every tag that the measured articles have, also those that the model never met. */
async function macroF1(api: Api, file: string, articles: CorpusArticle[]): Promise<number> {
  const predictions = await api.predict({ file });
  const scores = [...new Set(articles.flatMap(({ labels }) => labels))].map((tag) => {
    const [truth, suggested] = [articles, predictions].map((rows) =>
      rows.map(({ labels }) => labels.includes(tag)),
    ) as [boolean[], boolean[]];
    const count = (marks: boolean[]) => marks.filter(Boolean).length;
    return (2 * count(truth.map((mark, i) => mark && suggested[i]!))) / (count(truth) + count(suggested));
  });
  return scores.reduce((a, b) => a + b) / scores.length;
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
  const folder = scratchFolder();
  const service = openService({ folder, programFolder: PROGRAM_FOLDER });
  const { api } = service;
  function fileOf(name: string, articles: object[]): string {
    writeFileSync(join(folder, name), articles.map((article) => JSON.stringify(article)).join('\n'));
    return join(folder, name);
  }
  const known = order === 'random' ? START + ROUNDS * REVIEWS_A_ROUND : START;
  // With every tag there from the start, each review covers them all, as it does in the random order.
  for (const tag of new Set(pool.flatMap(({ labels }) => labels))) await api.saveTag({ tag });
  await api.importFiles({ files: [fileOf('start.jsonl', pool.slice(0, known))], split: 'train' });
  if (order === 'queue')
    await api.importFiles({
      files: [
        fileOf(
          'rest.jsonl',
          pool.slice(known).map(({ labels: _, ...article }) => article),
        ),
      ],
    });
  await api.train({ kind: 'linear' });

  const truth = new Map(pool.map(({ id, labels }) => [id, labels]));
  for (let round = 0; order === 'queue' && round < ROUNDS; round++) {
    const picks = await api.queue({ size: REVIEWS_A_ROUND });
    const articles = await api.articles({ keys: picks.map(({ key }) => key) });
    for (const [i, { key, id }] of articles.entries())
      await review(api, key, truth.get(id)!, picks[i]!.reason !== 'random');
    await api.train({ kind: 'linear' });
  }
  return macroF1(api, fileOf('measured.jsonl', measured), measured).finally(() => service.close());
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
