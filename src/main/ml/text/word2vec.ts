// Words are dealt into groups. In a round, each group's words learn with one group's contexts, and no two with the same.
// So threads never share a vector, and a seed gives the same result on any number of cores.
import { shuffled, type Random } from '../../../shared/random';
import { allocate, floatsAt, hold, scratch, upload, zeros } from '../simd/arena';
import { runTasks } from '../simd/pool';

/** Kept vectors are learned again when this changes. */
export const WORD2VEC_VERSION = 2;

const START_RATE = 0.05;
/** Words commoner than this share of the text are skipped more and more often. */
const COMMON_SHARE = 1e-3;
/** The work is fixed in words read, so a small library gets more passes. */
const WORDS_TO_READ = 10_000_000;
const MOST_PASSES = 20;
/** Enough that each of a run's rounds outlasts the waking of sixteen threads. */
const WORDS_A_RUN = 250_000;
const NOISE_ENTRIES = 250_000;
/** A group gives its own noise, which takes enough words. */
const GROUPS = { most: 16, leastWords: 100 };
/** As in the kernel, whose window reaches ten words each way. */
const MOST_PAIRS_A_WORD = 20;

/** Each word's group. The groups have about the same weight, and so about the same work. */
function dealWords(weights: Float64Array, groups: number): Int32Array {
  const [groupOf, sums] = [new Int32Array(weights.length), new Float64Array(groups)];
  for (const id of [...weights.keys()].sort((a, b) => weights[b]! - weights[a]!)) {
    groupOf[id] = sums.indexOf(Math.min(...sums));
    sums[groupOf[id]]! += weights[id]!;
  }
  return groupOf;
}

/** A table of one length for each group, which its words fill in proportion to their count^¾. */
function noiseTables(counts: Float64Array, groupOf: Int32Array, groups: number, length: number): Int32Array {
  const weights = counts.map((count) => count ** 0.75);
  const [totals, sums] = [new Float64Array(groups), new Float64Array(groups)];
  groupOf.forEach((group, id) => (totals[group]! += weights[id]!));
  const tables = new Int32Array(groups * length);
  groupOf.forEach((group, id) => {
    const filled = () => Math.round(length * (group + sums[group]! / totals[group]!));
    const from = filled();
    sums[group]! += weights[id]!;
    tables.fill(id, from, filled());
  });
  return tables;
}

/** Runs of word ids with -1 around each article, and common words thinned out. */
function* runsOf(articles: Int32Array[], keepChance: Float64Array, random: Random) {
  let run = [-1];
  let read = 0;
  for (const [index, article] of articles.entries()) {
    for (const id of article) if (keepChance[id]! >= 1 || random() < keepChance[id]!) run.push(id);
    run.push(-1);
    read += article.length;
    if (read < WORDS_A_RUN && index < articles.length - 1) continue;
    yield { ids: new Int32Array(run), read };
    [run, read] = [[-1], 0];
  }
}

/** Where each group's pairs may begin, and last of all how many there can be. */
function startsOf(ids: Int32Array, groupOf: Int32Array, groups: number): Int32Array {
  const starts = new Int32Array(groups + 1);
  for (const id of ids) if (id >= 0) starts[groupOf[id]! + 1]! += MOST_PAIRS_A_WORD;
  for (let group = 0; group < groups; group++) starts[group + 1]! += starts[group]!;
  return starts;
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
  const kept = counts.map((count, id) => count * Math.min(1, keepChance[id]!));
  const groups = Math.max(1, Math.min(GROUPS.most, Math.floor(counts.filter(Boolean).length / GROUPS.leastWords)));
  const groupOf = dealWords(kept, groups);
  const noiseLength = Math.ceil(NOISE_ENTRIES / groups);
  const width = Math.ceil(size / 4) * 4;
  const start = new Float32Array(words * width).map((_, i) => (i % width < size ? (random() - 0.5) / size : 0));
  const tables = hold(start, () => ({
    vectors: upload(start),
    contexts: zeros(words * width),
    noise: upload(noiseTables(counts, groupOf, groups, noiseLength)),
    groupOf: upload(groupOf),
  }));
  const seed = () => random() * 2 ** 31;

  function learnRun(ids: Int32Array, rate: number): void {
    const starts = startsOf(ids, groupOf, groups);
    const lists = [groups, upload(starts), allocate(groups * GROUPS.most), allocate(2 * starts[groups]!)];
    runTasks('skipPairsTask', groups, [...lists, upload(ids), ids.length, tables.groupOf, seed()]);
    const model = [tables.vectors, tables.contexts, width, tables.noise, noiseLength];
    for (const shift of shuffled(Array(groups).keys(), random))
      runTasks('skipGramTask', groups, [...lists, shift, ...model, rate, seed()]);
  }

  const goal = Math.min(WORDS_TO_READ, MOST_PASSES * total);
  let done = 0;
  while (done < goal) {
    for (const { ids, read } of runsOf(articles, keepChance, random)) {
      if (done >= goal) break;
      scratch(() => learnRun(ids, Math.ceil(1e6 * START_RATE * (1 - done / goal))));
      done += read;
      await onProgress(Math.min(1, done / goal));
    }
  }
  return Array.from({ length: words }, (_, id) => floatsAt(tables.vectors + 4 * id * width, size).slice());
}
