// Whether what Quality says of a small library is what new articles then bear out.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { percent } from '../src/main/cli/text';
import { mean } from '../src/main/ml/metrics/compare';
import { isTold, type Estimates } from '../src/shared/quality';
import { seededRandom, shuffled } from '../src/shared/random';
import { macroF1, newLibrary } from './analyst';
import { readCorpus, splitsOf, writeArticles, type CorpusArticle } from './corpus';
import { startTable } from './table';

const FIXED_SIZE = 250;
const RANDOM_SIZES = [250, 120, 500];
const [WAITING, NEW] = [1200, 2000];
/** With fewer new articles than this, a tag's true F1 is itself a guess. */
const LEAST_SUPPORT = 5;
const RELIABLE_FROM = 0.7;
const QUEUE = { first: 50, batch: 50 };
const MOST_CHECKS = 10;

type Analyst = ReturnType<typeof newLibrary>;
type Articles = Record<'reviewed' | 'waiting' | 'fresh', CorpusArticle[]>;

const train = ({ api }: Analyst) => api.train({ settings: { budget: 'quick' } });

async function labelsAt({ api }: Analyst, known: CorpusArticle[], key: number): Promise<string[]> {
  const [article] = await api.articles({ keys: [key] });
  return known.find(({ id }) => String(id) === article!.id)!.labels;
}

async function reviewFromQueue(library: Analyst, waiting: CorpusArticle[], count: number): Promise<void> {
  const { api } = library;
  for (let done = 0; done < count; done += QUEUE.batch) {
    for (const { key } of await api.queue({ size: QUEUE.batch })) {
      const target = { keys: [key] };
      await api.act({ target, action: { type: 'answer', verdict: 'reject' } });
      for (const tag of await labelsAt(library, waiting, key))
        await api.act({ target, action: { type: 'decide', tag, verdict: 'confirm' } });
      await api.act({ target, action: { type: 'review', chosen: true } });
    }
    await train(library);
  }
}

/** Spot-checks some of the tags that have no verdict, and returns what is then said of those. */
async function spotCheck(library: Analyst, known: CorpusArticle[], { tagEstimates }: Estimates) {
  const { api } = library;
  const open = tagEstimates.filter(({ verdict, checkable }) => !isTold(verdict) && checkable > 0);
  for (const { name: tag } of open.slice(0, MOST_CHECKS))
    for (const key of await api.startSpotCheck({ tag })) {
      const verdict = (await labelsAt(library, known, key)).includes(tag) ? 'confirm' : 'reject';
      await api.act({ target: { keys: [key] }, action: { type: 'decide', tag, verdict } });
    }
  return (await api.estimateQuality({})).tagEstimates.filter(({ checked }) => checked > 0);
}

async function trial({ reviewed, waiting, fresh }: Articles, fromQueue = 0) {
  const library = newLibrary();
  try {
    await library.api.importFiles({ files: [writeArticles(reviewed)] });
    if (waiting.length > 0) await library.addUntagged(waiting);
    await train(library);
    await reviewFromQueue(library, waiting, fromQueue);
    const estimates = await library.api.estimateQuality({});
    const names = estimates.tagEstimates.map(({ name }) => name);
    const counts = await library.countHits(fresh, names);
    const verdictsOf = (tags: Estimates['tagEstimates']) =>
      tags.flatMap((tag) => {
        const own = counts[names.indexOf(tag.name)]!;
        return isTold(tag.verdict) && own.support >= LEAST_SUPPORT ? { ...tag, truth: macroF1([own]) } : [];
      });
    return {
      ...estimates.estimate,
      truth: macroF1(counts.filter(({ support }) => support > 0)),
      verdicts: verdictsOf(estimates.tagEstimates),
      checked: verdictsOf(await spotCheck(library, [...reviewed, ...waiting], estimates)),
    };
  } finally {
    await library.close();
  }
}
type Trial = Awaited<ReturnType<typeof trial>>;

const tally = (outcomes: boolean[]) => `${outcomes.filter(Boolean).length} of ${outcomes.length}`;

function printSummary(groups: Record<string, Trial[]>): void {
  const printRow = startTable([
    'Libraries',
    'With a figure',
    'Mean error',
    'Most too high',
    'Interval holds',
    'A tag’s interval holds',
    'Reliable is right',
    'The same after a spot check',
  ]);
  for (const [name, trials] of Object.entries(groups).filter(([, own]) => own.length > 0)) {
    const shown = trials.filter((own) => own.macroF1 !== null);
    const errors = shown.map((own) => own.macroF1! - own.truth);
    const ofTags = (tags: Trial['verdicts']) => [
      tally(tags.map(({ f1Interval, truth }) => f1Interval![0] <= truth && truth <= f1Interval![1])),
      tally(tags.filter(({ verdict }) => verdict === 'reliable').map(({ truth }) => truth >= RELIABLE_FROM)),
    ];
    printRow([
      name,
      `${shown.length} of ${trials.length}`,
      percent(mean(errors.map(Math.abs))),
      percent(Math.max(0, ...errors)),
      tally(shown.map(({ low, high, truth }) => low! <= truth && truth <= high!)),
      ...ofTags(trials.flatMap(({ verdicts }) => verdicts)),
      ofTags(trials.flatMap(({ checked }) => checked)).join(', '),
    ]);
  }
}

interface Options extends Record<'libraries' | 'queued', number> {
  data: string;
  corpus: string[];
}

export async function benchEstimate({ data, corpus, libraries, queued }: Options): Promise<void> {
  const draws = JSON.parse(readFileSync(join(data, 'small-libraries.json'), 'utf8')) as Record<
    string,
    Record<'library' | 'test', string[]>
  >;
  const groups = { Fixed: [] as Trial[], Random: [] as Trial[], 'From the queue': [] as Trial[] };
  const printRow = startTable(['Corpus', 'Library', 'Estimate', 'Interval', 'Tags measured', 'New articles give']);
  for (const name of corpus) {
    async function run(group: keyof typeof groups, articles: Articles, fromQueue = 0) {
      const result = await trial(articles, fromQueue);
      groups[group].push(result);
      const { low, high, measuredTags, tags, truth } = result;
      const library = `${group}, ${articles.reviewed.length + fromQueue}`;
      const interval = `${percent(low)} to ${percent(high)}`;
      printRow([name, library, percent(result.macroF1), interval, `${measuredTags} of ${tags}`, percent(truth)]);
    }

    const splits = new Map(splitsOf(data, name).map((split) => [split, readCorpus(data, name, split)]));
    if (draws[name]) {
      const byId = new Map([...splits.values()].flat().map((article) => [article.id, article]));
      const [reviewed, fresh] = [draws[name].library.slice(0, FIXED_SIZE), draws[name].test].map((ids) =>
        ids.map((id) => byId.get(id)!),
      );
      await run('Fixed', { reviewed: reviewed!, waiting: [], fresh: fresh! });
    }
    function drawn(seed: number, size: number): Articles {
      const random = seededRandom(seed);
      const [pool, test] = [shuffled(splits.get('train')!, random), shuffled(splits.get('test')!, random)];
      return { reviewed: pool.slice(0, size), waiting: pool.slice(size, size + WAITING), fresh: test.slice(0, NEW) };
    }
    for (let seed = 0; seed < libraries; seed++)
      await run('Random', drawn(seed, RANDOM_SIZES[seed % RANDOM_SIZES.length]!));
    for (let seed = 0; seed < queued; seed++)
      await run('From the queue', drawn(seed, QUEUE.first), FIXED_SIZE - QUEUE.first);
  }
  console.log();
  printSummary(groups);
}
