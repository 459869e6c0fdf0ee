// Small libraries as analysts really make them, drawn from a corpus whose true tags are known.
import { lessonOf } from '../../src/main/engine/ranker/general/lesson';
import { spacedOut, type Topic } from '../../src/main/engine/ranker/general/naming';
import { readNews } from '../../src/main/engine/ranker/general/news';
import { learnPanel, loadPanel } from '../../src/main/engine/ranker/general/panel';
import { tellingWords } from '../../src/main/engine/ranker/general/telling-words';
import { languageOf } from '../../src/main/ml/text/language';
import { Cell, type Example } from '../../src/shared/examples';
import { shuffled, type Random } from '../../src/shared/random';
import type { CorpusArticle } from '../corpus';
import { translated } from './translate';

const NEW_ARTICLES = 400;
/** In the news of most analysts, many of their topics do not come up for days. */
const ABSENT_TOPICS = [
  'Mortgage fraud',
  'Cobalt',
  'Space tourism',
  'Pension reform',
  '台风',
  '白酒',
  '脑机接口',
  '离婚',
];

/** Only its description says what such a tag is about. */
const MUTE_NAMES = ['Theme A', 'Watch list', 'XQ', 'Project Falcon', 'Priority', '专题一', '重点关注', '待跟进'];

interface Draw {
  library: CorpusArticle[];
  tags: string[];
  random: Random;
  /** For each tag, the library's rows from likeliest to least, by its name alone. */
  likeliest: () => number[][];
}

/** Sets the cells that the analyst has decided. It may also take articles out. */
type Habit = (examples: Example[], draw: Draw) => Example[];

const oneOf = <T>(choices: T[], random: Random) => choices[Math.floor(random() * choices.length)]!;
const truthOf = ({ labels }: CorpusArticle, tags: string[]) =>
  Uint8Array.from(tags, (tag) => Number(labels.includes(tag)));

const adding =
  (counts: number[]): Habit =>
  (examples, { library, tags, random }) => {
    const alike = random() < 0.6 ? oneOf(counts, random) : undefined;
    tags.forEach((tag, label) => {
      const rows = [...library.keys()].filter((row) => library[row]!.labels.includes(tag));
      for (const row of rows.slice(0, alike ?? oneOf([0, ...counts], random)))
        examples[row]!.cells[label] = Cell.positive;
    });
    return examples;
  };

const reviewing =
  (sizes: number[]): Habit =>
  (examples, { library, tags, random }) => {
    const size = oneOf(sizes, random);
    return examples.map((example, row) =>
      row < size ? { ...example, isReviewed: true, cells: truthOf(library[row]!, tags) } : example,
    );
  };

/** An archive of only the stories that were worth a tag. */
const clipping: Habit = (examples, draw) =>
  reviewing([0.25, 0.5, 0.5].map((share) => share * examples.length))(examples, draw).filter(
    ({ isReviewed, cells }) => !isReviewed || cells.includes(Cell.positive),
  );

/** Answers the likeliest stories of each tag: ticking the right ones, and perhaps rejecting or reviewing the rest. */
const teaching: Habit = (examples, { library, tags, random, likeliest }) => {
  const way = oneOf(['accept', 'answer', 'answer', 'review'], random);
  likeliest().forEach((rows, label) => {
    for (const row of rows.slice(0, oneOf(way === 'review' ? [3, 10] : [0, 3, 10, 20, 20, 40], random))) {
      const truth = truthOf(library[row]!, tags);
      if (way === 'review') Object.assign(examples[row]!, { isReviewed: true, cells: truth });
      else if (way === 'answer' || truth[label]) examples[row]!.cells[label] = truth[label]!;
    }
  });
  return examples;
};

/** Some tags are newer than the reviews. */
const addingLater: Habit = (examples, draw) => {
  const isLater = draw.tags.map(() => draw.random() < 0.4);
  const added = adding([0, 2, 5, 12])(structuredClone(examples), draw);
  return reviewing([200, 600, 1000])(examples, draw).map((example, row) => ({
    ...example,
    cells: example.cells.map((cell, label) => (isLater[label] ? added[row]!.cells[label]! : cell)),
  }));
};

/** Rejects a tag in bulk, on stories that have little to do with it. */
const rejecting: Habit = (examples, draw) => {
  const { library, tags, random } = draw;
  adding([0, 3, 12])(examples, draw);
  tags.forEach((tag, label) => {
    const other = random() < 0.5 && oneOf(tags, random);
    library.forEach(({ labels }, row) => {
      if (other && labels.includes(other) && !labels.includes(tag)) examples[row]!.cells[label] = Cell.negative;
    });
  });
  return examples;
};

/** With `allTags`, the library has every tag that its reviews met. */
export const HABITS: { name: string; habit: Habit; allTags?: boolean }[] = [
  { name: 'names', habit: (examples) => examples },
  { name: 'few', habit: adding([1, 2, 3]) },
  { name: 'added', habit: adding([5, 5, 8]) },
  { name: 'teaching', habit: teaching },
  { name: 'clippings', habit: clipping },
  { name: 'reviewed 50', habit: reviewing([20, 50, 50]), allTags: true },
  { name: 'names', habit: (examples) => examples },
  { name: 'many', habit: adding([12, 12, 30]) },
  { name: 'reviewed 200', habit: reviewing([100, 200, 200]), allTags: true },
  { name: 'later', habit: addingLater },
  { name: 'reviewed 1000', habit: reviewing([500, 1000, 1000]), allTags: true },
  { name: 'reviewed some', habit: reviewing([10, 50, 200, 600]) },
  { name: 'rejecting', habit: rejecting },
];

/** Half of the libraries are followed by later news, whose topics have drifted. */
function drawArticles(corpus: CorpusArticle[], size: number, random: Random) {
  if (!corpus[0]!.published || random() < 0.5) {
    const drawn = shuffled(corpus, random);
    return { library: drawn.slice(0, size), fresh: drawn.slice(-NEW_ARTICLES) };
  }
  const end = Math.floor(corpus.length * (0.5 + 0.35 * random()));
  return {
    library: shuffled(corpus.slice(0, end), random).slice(0, size),
    fresh: shuffled(corpus.slice(end, end + corpus.length / 7), random).slice(0, NEW_ARTICLES),
  };
}

function drawTags(corpus: CorpusArticle[], random: Random): string[] {
  const shares = new Map<string, number>();
  for (const { labels } of corpus)
    for (const tag of labels) shares.set(tag, (shares.get(tag) ?? 0) + 1 / corpus.length);
  const chanceOf = (share: number) => (share > 0.15 ? 0.5 : share > 0.006 ? 1 : 0.04);
  const usual = [...shares].filter(([, share]) => random() < chanceOf(share)).map(([tag]) => tag);
  const absent = shuffled(ABSENT_TOPICS, random).slice(0, oneOf([0, 0, 0, 1, 3], random));
  return [...shuffled(usual, random).slice(0, oneOf([1, 2, 4, 6, 8, 12, 12, 12, 16, 24], random)), ...absent];
}

/** Some names are in the other language, and some come with a few words that a description might have. */
function topicsOf(tags: string[], corpus: CorpusArticle[], random: Random): Topic[] {
  const [isForeign, isDescribed] = [random() < 0.15, random() < 0.35];
  const others = isDescribed ? shuffled(corpus, random).slice(0, 1500) : [];
  const telling = tellingWords(others);
  const inTheirWords = (text: string) => (isForeign ? translated(text) : text);
  return tags.map((tag) => {
    const words =
      random() < 0.8
        ? telling(
            others.filter(({ labels }) => labels.includes(tag)),
            14,
          )
        : [];
    return {
      name: words.length > 0 && random() < 0.25 ? oneOf(MUTE_NAMES, random) : inTheirWords(spacedOut(tag)),
      description: inTheirWords(
        shuffled(words, random)
          .slice(0, oneOf([2, 4, 7], random))
          .join(', '),
      ),
    };
  });
}

/** The clues for one library's new articles, with the truth. */
export function simulate(corpus: CorpusArticle[], { habit, allTags }: (typeof HABITS)[number], random: Random) {
  const size = oneOf([0, 30, 100, 300, 600, 1000, 1000, 1000, 1000, 1000, 1000, 1500].slice(allTags ? 2 : 0), random);
  const { library, fresh } = drawArticles(corpus, size, random);
  const language = languageOf(fresh[0]!);
  const blank = (labels: number) =>
    library.map(({ title, body }, key): Example => ({
      key,
      story: key,
      title,
      body,
      cells: new Uint8Array(labels).fill(Cell.undecided),
    }));
  const panelOf = (examples: Example[], topics: Topic[]) => {
    const lesson = lessonOf(examples, topics.length);
    return loadPanel(learnPanel(readNews(lesson, topics), lesson, language).arrays);
  };

  let tags = allTags ? [...new Set(library.flatMap(({ labels }) => labels))] : drawTags(corpus, random);
  let topics = topicsOf(tags, corpus, random);
  function likeliest(): number[][] {
    const evidence = panelOf(blank(tags.length), topics)(library);
    return tags.map((_, label) => {
      const scores = evidence.map(({ logits }) => logits[label]! + 0.3 * random());
      return [...scores.keys()].sort((a, b) => scores[b]! - scores[a]!);
    });
  }
  let examples = habit(blank(tags.length), { library, tags, random, likeliest });
  if (allTags) {
    const met = [...tags.keys()].filter((label) => examples.some(({ cells }) => cells[label] === Cell.positive));
    [tags, topics] = [met.map((label) => tags[label]!), met.map((label) => topics[label]!)];
    examples = examples.map((example) => ({
      ...example,
      cells: Uint8Array.from(met, (label) => example.cells[label]!),
    }));
  }
  const evidence = tags.length > 0 ? panelOf(examples, topics)(fresh) : [];
  return { tags, evidence, truths: fresh.map((article) => truthOf(article, tags)) };
}
