// Turns the measures into clues that mean the same in any library, so that one ranker serves them all.
import { Cell } from '../../../../shared/examples';
import { highest } from '../../../ml/sparse';
import { languageOf, type Language } from '../../../ml/text/language';
import type { KnownWords } from '../../../ml/text/word-vectors';
import { floatsIn, storedLists } from '../../kinds/stored-list';
import type { Arrays } from '../../nn/training/arrays';
import type { Evidence } from '../panel';
import { liftOf } from './lift';
import { MEASURES, guessWeights, type Measure, type Sheets, type learnMeasures } from './measures';
import { NAMING } from './naming';
import type { News } from './news';
import type { Sheet } from './profiles';
import { spreadOf, standardScores } from './spread';

/** So many of an article's likeliest tags go to the ranker, with any others whose guess is this high. */
const [CANDIDATES, LIKELY] = [12, 4];
/** The rest keep their order, this far below any threshold. */
const PASSED_OVER = -12;
/** For these, an article is also set against the tag's own examples. A tight tag asks more of it than a loose one. */
const COMPARED = ['said', 'meant', 'terms', 'keywords', 'white', 'widerTerms'] as const;
/** How many articles of each kind have a higher guess is kept at these guesses. */
const GRID = { from: -1, step: 0.25, points: 48 };
const GROUPS = ['examples', 'negatives', 'undecided'] as const;
const FACTS = 17;
export const CLUE_COUNT = NAMING.length + MEASURES.length + 2 * (COMPARED.length + 1) + FACTS + 13;

function standardised(sheets: Sheets, arrays: Arrays, labels: number) {
  const counts = floatsIn(arrays, 'examples', labels);
  const scores = Object.fromEntries(
    MEASURES.map((name) => [name, standardScores(sheets[name], floatsIn(arrays, `spread/${name}`, 2 * labels))]),
  ) as Sheets;
  const guess = new Float32Array(sheets.terms.length);
  const weights = Array.from(counts, guessWeights);
  for (const name of Object.keys(guessWeights(0)) as Measure[]) {
    const own = weights.map((each) => each[name]!);
    for (let cell = 0; cell < guess.length; cell++) guess[cell]! += own[cell % labels]! * scores[name][cell]!;
  }
  return { scores, guess };
}

function countsAbove(values: number[]): Float32Array {
  const counts = new Float32Array(GRID.points);
  for (const value of values)
    counts[Math.max(0, Math.min(GRID.points - 1, Math.floor((value - GRID.from) / GRID.step)))]!++;
  for (let point = GRID.points - 2; point >= 0; point--) counts[point]! += counts[point + 1]!;
  return counts;
}

function countAt(counts: Float32Array, from: number, guess: number): number {
  const place = Math.max(0, Math.min(GRID.points - 1.001, (guess - GRID.from) / GRID.step));
  const point = Math.floor(place);
  return counts[from + point]! + (place - point) * (counts[from + point + 1]! - counts[from + point]!);
}

const mean = (values: number[]) => values.reduce((a, b) => a + b, 0) / (values.length || 1);

export function learnClues(
  { topics }: News,
  language: Language,
  cells: (Uint8Array | undefined)[],
  { sheets, rows, usual, examples, others }: ReturnType<typeof learnMeasures>,
  isReviewed: (row: number) => boolean,
): Arrays {
  const labels = topics.length;
  const arrays = storedLists({
    examples: Float32Array.from(examples, ({ length }) => length),
    ...Object.fromEntries(MEASURES.map((name) => [`spread/${name}`, spreadOf(sheets[name], others)])),
  });
  const { scores, guess } = standardised(sheets, arrays, labels);
  const reviewed = usual.filter(isReviewed);
  const untagged = reviewed.filter((row) => !cells[row]!.includes(Cell.positive)).length;
  const tagged = rows.filter((row) => cells[row]!.includes(Cell.positive)).length;
  const tagsAnArticle = (1 + examples.reduce((sum, { length }) => sum + length, 0)) / (1 + tagged);

  const byTag = topics.map(({ name, description }, label) => {
    const of = (sheet: Sheet, among: number[]) => among.map((row) => sheet[row * labels + label]!);
    const withCell = (among: number[], cell: number) => among.filter((row) => cells[row]![label] === cell);
    const [own, negatives, undecided] = [
      examples[label]!,
      withCell(rows, Cell.negative),
      withCell(usual, Cell.undecided),
    ];
    const rivals = Float32Array.from(of(guess, others[label]!)).sort();
    const quantile = (share: number) => rivals[Math.floor(share * rivals.length)] ?? 0;
    const aboveAll = countsAbove([...rivals]);
    const saying = (among: number[]) => of(sheets.meant, among).filter((value) => value > 0.6).length;
    const decided = reviewed.filter((row) => cells[row]![label] !== Cell.undecided);
    const likeliest = () => rows.toSorted((a, b) => guess[b * labels + label]! - guess[a * labels + label]!);
    const answerOn = (row: number) => ({ cell: cells[row]![label]!, isReviewed: isReviewed(row) });
    return {
      lifts: [own.every(isReviewed) ? 0 : liftOf(likeliest().map(answerOn))],
      above: [own, negatives, undecided].flatMap((among) => [...countsAbove(of(guess, among))]),
      typical: [...COMPARED.map((measure) => mean(of(scores[measure], own))), mean(of(guess, own))],
      facts: [
        Math.log1p(own.length),
        Number(own.length === 0),
        Math.log1p(negatives.length),
        Math.log1p(undecided.length),
        Math.log(labels),
        Number(description !== ''),
        Number(languageOf({ title: name, body: '' }) === language),
        Math.log((1 + untagged) / (2 + reviewed.length)),
        Math.log(tagsAnArticle),
        Math.log((withCell(decided, Cell.positive).length + 0.5) / (decided.length + 10)),
        quantile(0.9),
        quantile(0.98),
        quantile(0.995),
        Math.log((saying(others[label]!) + 0.5) / (rivals.length + 20)),
        (saying(own) + 0.5) / (saying(own) + saying(negatives) + 1),
        mean(of(guess, own).map((value) => Math.log((countAt(aboveAll, 0, value) + 1) / (rivals.length + 20)))),
        mean(of(guess, negatives)),
      ],
    };
  });
  const parts = (['above', 'typical', 'facts', 'lifts'] as const).map(
    (part) => [part, new Float32Array(byTag.flatMap((own) => own[part]))] as const,
  );
  return { ...arrays, ...storedLists(Object.fromEntries(parts)) };
}

/** Rejections do not move the guess, which is all that one tag hears of another. */
export function evidenceOf(
  arrays: Arrays,
  sheets: Sheets,
  words: KnownWords[],
  articles = [...words.keys()],
): Evidence[] {
  const labels = floatsIn(arrays, 'examples').length;
  const { scores, guess } = standardised(sheets, arrays, labels);
  const above = floatsIn(arrays, 'above', labels * GROUPS.length * GRID.points);
  const [typical, facts] = [
    floatsIn(arrays, 'typical', labels * (COMPARED.length + 1)),
    floatsIn(arrays, 'facts', labels * FACTS),
  ];
  // Models that were stored without these score as they did.
  const lifts = arrays.lifts && floatsIn(arrays, 'lifts', labels);
  const plain = [...NAMING.map((name) => sheets[name]), ...MEASURES.map((name) => scores[name])];
  const compared = [...COMPARED.map((name) => scores[name]), guess];

  return articles.map((article) => {
    const { title, body } = words[article]!;
    const [from, to] = [article * labels, (article + 1) * labels];
    const guesses = guess.subarray(from, to);
    let candidates = highest(guesses, CANDIDATES);
    if (guesses[candidates.at(-1)!]! > LIKELY) candidates = highest(guesses, labels, LIKELY);
    const leads = [guesses, sheets.terms.subarray(from, to), sheets.white.subarray(from, to)].map((own) => ({
      own,
      top: highest(own, 2),
    }));
    const rows = new Float32Array(candidates.length * CLUE_COUNT);
    let at = 0;
    candidates.forEach((label, place) => {
      const cell = from + label;
      for (const sheet of plain) rows[at++] = sheet[cell]!;
      const start = label * GROUPS.length * GRID.points;
      const [examples, negatives, undecided] = [
        above[start]!,
        above[start + GRID.points]!,
        above[start + 2 * GRID.points]!,
      ];
      compared.forEach((sheet, i) => {
        const usual = typical[label * compared.length + i]!;
        rows[at++] = usual;
        rows[at++] = examples > 0 ? sheet[cell]! - usual : 0;
      });
      for (let i = 0; i < FACTS; i++) rows[at++] = facts[label * FACTS + i]!;

      const own = guess[cell]!;
      const higher = (group: number, by = 0) => countAt(above, start + group * GRID.points, own + by);
      const near = (group: number) => higher(group, -0.75) - higher(group, 0.75);
      rows[at++] = own;
      rows[at++] = (higher(0) + 0.5) / (examples + 1);
      rows[at++] = Math.log((higher(0) + 0.5) / (higher(1) + 0.5));
      rows[at++] = Math.log((near(0) + 0.3) / (near(1) + 0.3));
      rows[at++] = Math.log((higher(1) + higher(2) + 1) / (negatives + undecided + 20));
      rows[at++] = Math.log((higher(2) + 1) / (undecided + 20));
      rows[at++] = Math.log(
        (near(0) + 0.3) / (examples + 1) / ((near(1) + near(2) + 0.5) / (negatives + undecided + 20)),
      );
      rows[at++] = Math.log1p(place);
      rows[at++] = Math.log1p(title.length + body.length);
      rows[at++] = guesses[candidates[0]!]!;
      for (const { own: values, top } of leads)
        rows[at++] = values[label]! - (values[top[Number(top[0] === label)]!] ?? 0);
    });
    return { logits: guesses.map((value) => PASSED_OVER + value / 4), candidates, rows, lifts };
  });
}
