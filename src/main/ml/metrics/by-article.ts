import { Cell } from '../../../shared/examples';
import { ENOUGH_ARTICLES, RANKS, type ArticleMetrics } from '../../../shared/quality';
import type { Logits } from '../examples';

/** A run of tags with the same score, by its place in the ranking. */
interface Tie {
  start: number;
  size: number;
  positives: number;
}

function tiesOf(scored: { score: number; positive: boolean }[]): Tie[] {
  const ties: Tie[] = [];
  scored.forEach(({ score, positive }, place) => {
    if (score !== scored[place - 1]?.score) ties.push({ start: place, size: 0, positives: 0 });
    ties.at(-1)!.size++;
    ties.at(-1)!.positives += Number(positive);
  });
  return ties;
}

/** What the first k places gain, where tied tags share their places evenly. */
function gainAt(ties: Tie[], k: number, worth: (place: number) => number): number {
  let gain = 0;
  for (const { start, size, positives } of ties.slice(0, k))
    for (let place = start; place < Math.min(k, start + size); place++) gain += (worth(place) * positives) / size;
  return gain;
}

const discount = (place: number) => 1 / Math.log2(place + 2);

function figuresOf(cells: Uint8Array, margins: Float32Array) {
  const scored = [...cells.keys()]
    .filter((label) => cells[label] !== Cell.undecided)
    .map((label) => ({ score: margins[label] ?? -Infinity, positive: cells[label] === Cell.positive }))
    .sort((a, b) => Number(b.score > a.score) - Number(b.score < a.score));
  const ties = tiesOf(scored);
  const positives = scored.filter(({ positive }) => positive).length;
  const suggested = scored.filter(({ score }) => score >= 0);
  const hits = suggested.filter(({ positive }) => positive).length;

  let [negativesAbove, misordered] = [0, 0];
  for (const tie of ties) misordered += tie.positives * (negativesAbove += tie.size - tie.positives);
  const last = ties.findLast((tie) => tie.positives > 0);
  const ideal = [{ start: 0, size: positives, positives }];
  return {
    positives,
    precision: hits / (suggested.length || 1),
    recall: hits / (positives || 1),
    f1: (2 * hits) / (suggested.length + positives || 1),
    precisionAt: RANKS.map((k) => gainAt(ties, k, () => 1) / k),
    ndcgAt: RANKS.map((k) => gainAt(ties, k, discount) / (gainAt(ideal, k, discount) || 1)),
    coverage: last ? last.start + last.size : 0,
    rankingLoss: misordered / (positives * negativesAbove || 1),
    topIsRight: Number(scored[0]?.positive ?? false),
  };
}

/** Margins are logits above each tag's threshold. An article with no tag scores 0, as in scikit-learn. */
export function measureByArticle(examples: { cells: Uint8Array }[], margins: Logits): ArticleMetrics {
  const rows = examples.map(({ cells }, i) => figuresOf(cells, margins[i]!));
  const mean = (figure: (row: (typeof rows)[number]) => number) =>
    rows.length > 0 ? rows.reduce((sum, row) => sum + figure(row), 0) / rows.length : null;
  const atRanks = (name: 'precisionAt' | 'ndcgAt') =>
    Object.fromEntries(RANKS.map((k, i) => [k, mean((row) => row[name][i]!)])) as ArticleMetrics['ndcgAt'];
  return {
    examplePrecision: mean(({ precision }) => precision),
    exampleRecall: mean(({ recall }) => recall),
    exampleF1: mean(({ f1 }) => f1),
    precisionAt: atRanks('precisionAt'),
    ndcgAt: atRanks('ndcgAt'),
    oneError: mean(({ precisionAt }) => 1 - precisionAt[0]!),
    coverage: mean(({ coverage }) => coverage),
    rankingLoss: mean(({ rankingLoss }) => rankingLoss),
    accuracy:
      rows.length >= ENOUGH_ARTICLES && rows.every(({ positives }) => positives === 1)
        ? mean(({ topIsRight }) => topIsRight)
        : null,
  };
}
