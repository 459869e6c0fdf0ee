// The scores that an article gets for each tag. A rejection bears only on its own tag's `refused`.
import { Cell } from '../../../../shared/examples';
import { highest } from '../../../ml/sparse';
import { prefixed, unprefixed, type Arrays } from '../../nn/training/arrays';
import { NAMING } from './naming';
import type { News } from './news';
import { byKeywords, byMeaning, byTerms, type Member, type Sheet } from './profiles';
import type { Readings } from './readings';
import { spreadOf, standardScores } from './spread';

/** Each is a profile, and the articles that it sums. */
const PROFILES = {
  nameTerms: [byTerms, 'named'],
  nameMeaning: [byMeaning('centred'), 'named'],
  nameWhite: [byMeaning('white'), 'named'],
  terms: [byTerms, 'examples'],
  keywords: [byKeywords, 'examples'],
  meaning: [byMeaning('centred'), 'examples'],
  white: [byMeaning('white'), 'examples'],
  widerTerms: [byTerms, 'wider'],
  widerKeywords: [byKeywords, 'wider'],
  widerWhite: [byMeaning('white'), 'wider'],
  refused: [byTerms, 'refused'],
  refusedWhite: [byMeaning('white'), 'refused'],
} as const;

type ProfileName = keyof typeof PROFILES;
const PROFILE_NAMES = Object.keys(PROFILES) as ProfileName[];
export const MEASURES = [...NAMING, ...PROFILE_NAMES] as const;
export type Measure = (typeof MEASURES)[number];
export type Sheets = Record<Measure, Sheet>;

const DESCRIPTION_WEIGHT = 1;
/** A tag with few examples borrows the everyday articles that are most like them, the likeliest at this weight. */
const BORROWED = { articles: 16, weight: 0.7 };
/** So many of a tag's likeliest rejections make its `refused`. */
const MOST_REFUSED = 20;

/** What each standard score adds to a first guess, for a tag with this many examples. */
export function guessWeights(examples: number): Partial<Record<Measure, number>> {
  const byName = 2 / (2 + examples);
  return {
    meant: 0.2 * byName,
    meantInHeadline: 0.1 * byName,
    dwelt: 0.1 * byName,
    described: 0.3 * byName,
    terms: 0.4 - 0.25 * byName,
    keywords: 0.2 * (1 - byName),
    white: 0.25,
    meaning: 0.15,
  };
}

/** `cells` has a row for each of the news's articles, or none for one that is held out. */
export function learnMeasures(news: News, cells: (Uint8Array | undefined)[]) {
  const { articles, topics, readings, terms } = news;
  const labels = topics.length;
  const rows = [...articles.keys()].filter((row) => cells[row]);
  const usual = rows.filter((row) => articles[row]!.isUsual);
  const withCell = (among: number[], label: number, cell: number) => among.filter((row) => cells[row]![label] === cell);
  const examples = topics.map((_, label) => withCell(rows, label, Cell.positive));
  const others = topics.map((_, label) => usual.filter((row) => cells[row]![label] !== Cell.positive));

  const sheets = { ...news.naming } as Sheets;
  const arrays: Arrays = {};
  function learnProfiles(kind: string, members: Member[][]): void {
    for (const name of PROFILE_NAMES.filter((own) => PROFILES[own][1] === kind)) {
      const learned = PROFILES[name][0].learn(readings, members, { usual, terms });
      Object.assign(arrays, prefixed(`${name}/`, learned.arrays));
      sheets[name] = learned.sheet;
    }
  }
  const named = topics.map(({ description }, label) => [
    { row: articles.length + label, weight: 1 },
    ...(description ? [{ row: articles.length + labels + label, weight: DESCRIPTION_WEIGHT }] : []),
  ]);
  const known = named.map((own, label) => [...own, ...examples[label]!.map((row) => ({ row, weight: 1 }))]);
  learnProfiles('named', named);
  learnProfiles('examples', known);

  const guess = new Float32Array(sheets.terms.length);
  const weights = examples.map(({ length }) => guessWeights(length));
  for (const name of Object.keys(guessWeights(0)) as Measure[]) {
    const scores = standardScores(sheets[name], spreadOf(sheets[name], others));
    for (let cell = 0; cell < guess.length; cell++) guess[cell]! += weights[cell % labels]![name]! * scores[cell]!;
  }
  const likeliest = (among: number[], label: number, count: number) =>
    highest(
      Float32Array.from(among, (row) => guess[row * labels + label]!),
      count,
    ).map((place) => among[place]!);
  function borrowed(label: number): Member[] {
    const open = withCell(usual, label, Cell.undecided);
    return likeliest(open, label, BORROWED.articles)
      .slice(0, Math.ceil(open.length / 10))
      .map((row, place) => ({ row, weight: BORROWED.weight * (1 - place / BORROWED.articles) }));
  }
  learnProfiles(
    'wider',
    known.map((own, label) => own.concat(borrowed(label))),
  );
  learnProfiles(
    'refused',
    topics.map((_, label) =>
      likeliest(withCell(rows, label, Cell.negative), label, MOST_REFUSED).map((row) => ({
        row,
        weight: Math.max(0.1, guess[row * labels + label]!),
      })),
    ),
  );

  return { arrays, sheets, rows, usual, examples, others };
}

export function measure(arrays: Arrays, read: Pick<News, 'naming'> & { readings: Readings }, labels: number): Sheets {
  const { readings, naming } = read;
  const profiles = PROFILE_NAMES.map((name) => [
    name,
    PROFILES[name][0].score(unprefixed(`${name}/`, arrays), readings, labels),
  ]);
  return { ...naming, ...(Object.fromEntries(profiles) as Record<ProfileName, Sheet>) };
}
