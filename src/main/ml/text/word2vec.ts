import type { Random } from '../../../shared/random';
import { floatsAt, hold, scratch, upload, zeros } from '../simd/arena';
import { runTasks } from '../simd/pool';

const START_RATE = 0.05;
/** Words commoner than this share of the text are skipped more and more often. */
const COMMON_SHARE = 1e-3;
/** The work is fixed in words read, so a small library gets more passes. */
const WORDS_TO_READ = 10_000_000;
const MOST_PASSES = 20;
const WORDS_A_RUN = 50_000;
const NOISE_ENTRIES = 250_000;

/** Each word fills a share of the table in proportion to its count^¾. */
function noiseTable(counts: Float64Array): Int32Array {
  const weights = counts.map((count) => count ** 0.75);
  const scale = NOISE_ENTRIES / weights.reduce((a, b) => a + b);
  return Int32Array.from(
    [...weights].flatMap((weight, id) => Array.from({ length: Math.ceil(weight * scale) }, () => id)),
  );
}

/** Runs of word ids with -1 between articles, and common words thinned out. */
function* runsOf(articles: Int32Array[], keepChance: Float64Array, random: Random) {
  let run: number[] = [];
  let read = 0;
  for (const [index, article] of articles.entries()) {
    for (const id of article) if (keepChance[id]! >= 1 || random() < keepChance[id]!) run.push(id);
    run.push(-1);
    read += article.length;
    if (read < WORDS_A_RUN && index < articles.length - 1) continue;
    yield { ids: new Int32Array(run), read };
    [run, read] = [[], 0];
  }
}

/** Skip-gram with negative sampling. Returns one vector a word. */
export async function trainWord2Vec(
  articles: Int32Array[],
  { words, size }: { words: number; size: number },
  random: Random,
  onProgress: (fraction: number) => Promise<void>,
): Promise<Float32Array[]> {
  const counts = new Float64Array(words);
  for (const article of articles) for (const id of article) counts[id]!++;
  const total = counts.reduce((a, b) => a + b);
  const keepChance = counts.map((count) => Math.sqrt((COMMON_SHARE * total) / count) + (COMMON_SHARE * total) / count);
  const noise = noiseTable(counts);
  const width = Math.ceil(size / 4) * 4;
  const start = Float32Array.from({ length: words * width }, (_, i) =>
    i % width < size ? (random() - 0.5) / size : 0,
  );
  const { vectors, ...tables } = hold(start, () => ({
    vectors: upload(start),
    contexts: zeros(words * width),
    noise: upload(noise),
  }));

  const goal = Math.min(WORDS_TO_READ, MOST_PASSES * total);
  let done = 0;
  while (done < goal) {
    for (const { ids, read } of runsOf(articles, keepChance, random)) {
      if (done >= goal) break;
      const rate = Math.ceil(1e6 * START_RATE * (1 - done / goal));
      const model = [vectors, tables.contexts, width, tables.noise, noise.length];
      scratch(() => runTasks('skipGramTask', 1, [upload(ids), ids.length, ...model, rate, random() * 2 ** 31]));
      done += read;
      await onProgress(Math.min(1, done / goal));
    }
  }
  return Array.from({ length: words }, (_, id) => floatsAt(vectors + 4 * id * width, size).slice());
}
