// How well a library tags in its first week. Each corpus is judged by a ranker that never saw it.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openService } from '../src/main/service';
import { readCorpus, splitsOf, writeArticles, type CorpusArticle } from './corpus';
import { buildGeneralRanker, rankerWithout } from './general-ranker';
import { PROGRAM_FOLDER } from './product';
import { scratchFolder } from './scratch';
import { startTable } from './table';

type Draw = Record<'tags' | 'library' | 'test', string[]>;
type Week = (articles: CorpusArticle[], tags: string[]) => { rows: object[]; tags: string[]; teaches?: boolean };

const untagged = ({ labels: _, ...article }: CorpusArticle) => article;

const added =
  (count: number): Week =>
  (articles, tags) => {
    const given = new Map(
      tags.map((tag) => [tag, new Set(articles.filter(({ labels }) => labels.includes(tag)).slice(0, count))]),
    );
    const rows = articles.map((article) => {
      const labels = tags.filter((tag) => given.get(tag)!.has(article));
      return labels.length > 0 ? { ...article, labels, reviewed: false } : untagged(article);
    });
    return { rows, tags };
  };

const taught: Week = (articles, tags) => ({ rows: articles.map(untagged), tags, teaches: true });

const clippings: Week = (articles, tags) => ({
  rows: articles.flatMap((article, i) => {
    const labels = article.labels.filter((tag) => tags.includes(tag));
    return i >= 500 ? untagged(article) : labels.length > 0 ? { ...article, labels } : [];
  }),
  tags,
});

const reviewed =
  (count: number): Week =>
  (articles) => ({
    rows: articles.map((article, i) => (i < count ? article : untagged(article))),
    tags: [...new Set(articles.slice(0, count).flatMap(({ labels }) => labels))],
  });

export const WEEKS = {
  names: added(0),
  'added-5': added(5),
  'added-12': added(12),
  taught,
  clippings,
  'reviewed-50': reviewed(50),
  'reviewed-200': reviewed(200),
  'reviewed-1000': reviewed(1000),
};

function scoresOf(tags: string[], test: CorpusArticle[], guesses: string[][]) {
  const counts = tags.map((tag) => ({
    hits: test.filter(({ labels }, i) => labels.includes(tag) && guesses[i]!.includes(tag)).length,
    truths: test.filter(({ labels }) => labels.includes(tag)).length,
    given: guesses.filter((labels) => labels.includes(tag)).length,
  }));
  const sum = (part: keyof (typeof counts)[0]) => counts.reduce((total, own) => total + own[part], 0);
  const each = counts
    .filter(({ truths }) => truths > 0)
    .map(({ hits, truths, given }) => (200 * hits) / (truths + given));
  return [
    (200 * sum('hits')) / (sum('truths') + sum('given')),
    each.reduce((a, b) => a + b) / each.length,
    sum('given') / sum('truths'),
  ];
}

interface Options {
  data: string;
  week: (keyof typeof WEEKS)[];
  budget: string;
  seed: string[];
  rankers?: string;
  validate?: boolean;
}

export async function benchSmallLibraries({
  data,
  week: weeks,
  budget,
  seed: seeds,
  rankers = scratchFolder(),
  validate,
}: Options) {
  const draws = JSON.parse(readFileSync(join(data, 'small-libraries.json'), 'utf8')) as Record<string, Draw>;
  const corpora = Object.keys(draws);
  if (!corpora.every((corpus) => existsSync(rankerWithout(rankers, corpus))))
    await buildGeneralRanker({ data, leaveOut: { corpora, folder: rankers } });

  async function judge(corpus: string, week: Week, seed: number): Promise<number[]> {
    const draw = draws[corpus]!;
    const byId = new Map(
      splitsOf(data, corpus)
        .flatMap((split) => readCorpus(data, corpus, split))
        .map((article) => [article.id, article]),
    );
    const unused = readCorpus(data, corpus, 'train').filter(({ id }, i) => i % 2 === 0 && !draw.library.includes(id));
    const test = validate
      ? unused.filter((_, i) => i % Math.floor(unused.length / 1500) === 0)
      : draw.test.map((id) => byId.get(id)!);
    const { rows, tags, teaches } = week(
      draw.library.map((id) => byId.get(id)!),
      draw.tags,
    );

    process.env.TAGWIRE_RANKER = rankerWithout(rankers, corpus);
    const service = openService({ folder: scratchFolder(), programFolder: PROGRAM_FOLDER });
    const { api } = service;
    await api.addTags({ tags: tags.map((name) => ({ name })) });
    await api.importFiles({ files: [writeArticles(rows)] });
    for (const tag of teaches ? tags : []) {
      const page = await api.articles({ keys: (await api.lesson({ tag })).stories.map(({ key }) => key) });
      const keysOf = (isRight: boolean) =>
        page.filter(({ id }) => byId.get(id)!.labels.includes(tag) === isRight).map(({ key }) => key);
      await api.teach({ tag, right: keysOf(true), wrong: keysOf(false) });
    }
    await api.train({ settings: { budget }, seed });
    const predictions = await api.predict({ file: writeArticles(test.map(untagged)) });
    await service.close();
    return scoresOf(
      tags,
      test,
      predictions.map(({ labels }) => labels),
    );
  }

  const mean = (rows: number[][]) => rows[0]!.map((_, i) => rows.reduce((sum, row) => sum + row[i]!, 0) / rows.length);
  const printRow = startTable(['The analyst has', ...corpora, 'Mean: micro-F1 / macro-F1 / suggestions a true tag']);
  for (const name of weeks) {
    const results: number[][] = [];
    for (const corpus of corpora) {
      const runs: number[][] = [];
      // Chance comes in only with the library's own pass.
      for (const seed of seeds.slice(0, /^(names|added|taught|reviewed-50)/.test(name) ? 1 : undefined))
        runs.push(await judge(corpus, WEEKS[name], Number(seed)));
      results.push(mean(runs));
    }
    printRow([name, ...[...results, mean(results)].map((row) => row.map((value) => value.toFixed(1)).join(' / '))]);
  }
}
