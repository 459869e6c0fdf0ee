// Trains the ranker that comes with Tagwire, on libraries that are simulated from training splits alone.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startBackend } from '../../src/main/engine/backends/start';
import { mapValues } from '../../src/main/engine/nn/training/arrays';
import { CLUE_COUNT } from '../../src/main/engine/ranker/general/clues';
import { RANKER_FILE } from '../../src/main/engine/ranker/general/shipped-ranker';
import { trainRanker } from '../../src/main/engine/ranker/train-ranker';
import { bundledFile } from '../../src/main/ml/bundled';
import { joinRows } from '../../src/main/ml/simd/product';
import { seededRandom } from '../../src/shared/random';
import { readCorpus } from '../corpus';
import { HABITS, simulate } from './simulate';
import { VARIANTS } from './variants';

/** How many libraries of each habit a corpus gives. Those with many tags have more to teach. */
const ROUNDS = { reuters21578: 16, cls_telegraph: 16, twitter_fin_topic: 14, finnl: 10, fewfc: 5, web_snippets: 5 };
/** Most candidates are plainly wrong. One in this many of those is kept, at this many times the weight. */
const PLAINLY_WRONG = { below: -11.8, oneIn: 10 };
/** A tag's cases weigh its number of true articles to this power, since rare tags count as much as common ones. */
const BALANCE = -0.4;
const DECAY = 2e-4;
const STEPS = 4000;

interface Case {
  row: Float32Array;
  cell: number;
  weight: number;
}

function casesFrom(data: string, name: string, rounds: number): Case[] {
  const corpus = readCorpus(data, name, 'train');
  const cases: Case[] = [];
  for (let library = 0; library < rounds * HABITS.length; library++) {
    const random = seededRandom(library + 1, name.length);
    const variant = VARIANTS[library % VARIANTS.length]!(corpus, random);
    const { tags, evidence, truths } = simulate(variant, HABITS[library % HABITS.length]!, random);
    const weights = tags.map((_, label) => ((truths.filter((truth) => truth[label]).length + 6) / 16) ** BALANCE);
    evidence.forEach(({ logits, candidates, rows }, article) =>
      candidates.forEach((label, place) => {
        const cell = truths[article]![label]!;
        const oneIn = !cell && logits[label]! < PLAINLY_WRONG.below ? PLAINLY_WRONG.oneIn : 1;
        if (random() * oneIn >= 1) return;
        cases.push({
          row: rows.slice(place * CLUE_COUNT, (place + 1) * CLUE_COUNT),
          cell,
          weight: weights[label]! * oneIn,
        });
      }),
    );
  }
  console.log(`${name}: ${rounds * HABITS.length} libraries, ${cases.length} cases`);
  return cases;
}

async function writeRanker(file: string, cases: Case[]): Promise<void> {
  const usual = cases.reduce((sum, { weight }) => sum + weight, 0) / cases.length;
  const ranker = await trainRanker(
    {
      rows: joinRows(cases.map(({ row }) => row)),
      width: CLUE_COUNT,
      cells: Uint8Array.from(cases, ({ cell }) => cell),
      weights: Float32Array.from(cases, ({ weight }) => weight / usual),
    },
    new Float32Array(CLUE_COUNT),
    seededRandom(1),
    { stiffness: DECAY * cases.length, mostSteps: STEPS },
  );
  const lists = mapValues({ ...ranker }, (values) => Array.from(values, (value) => Number(value.toPrecision(5))));
  writeFileSync(file, `${JSON.stringify(lists)}\n`);
}

export const rankerWithout = (folder: string, corpus: string) => join(folder, `without-${corpus}.json`);

/** Writes the ranker that ships or, with `leaveOut`, one without each of some corpora. */
export async function buildGeneralRanker({
  data,
  leaveOut,
}: {
  data: string;
  leaveOut?: { corpora: string[]; folder: string };
}) {
  await startBackend('cpu');
  const lessons = Object.entries(ROUNDS).map(([name, rounds]) => ({ name, cases: casesFrom(data, name, rounds) }));
  const without = (corpus?: string) => lessons.flatMap(({ name, cases }) => (name === corpus ? [] : cases));
  if (!leaveOut) return writeRanker(bundledFile(RANKER_FILE), without());
  mkdirSync(leaveOut.folder, { recursive: true });
  for (const corpus of leaveOut.corpora) await writeRanker(rankerWithout(leaveOut.folder, corpus), without(corpus));
}
