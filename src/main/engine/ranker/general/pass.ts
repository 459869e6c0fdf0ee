// The general pass: a panel for each language, read by the ranker that comes with Tagwire.
import { Cell, positivesOf, type Example, type Text } from '../../../../shared/examples';
import { foldsOf } from '../../../ml/learn/folds';
import { LANGUAGES, languageOf, type Language } from '../../../ml/text/language';
import type { Arrays } from '../../nn/training/arrays';
import { ranked } from '../passes';
import type { Ranker } from '../ranker';
import { cutsFor } from './cuts';
import { lessonOf } from './lesson';
import type { Topic } from './naming';
import { readNews } from './news';
import { learnPanel, loadPanel } from './panel';
import { tellingWords } from './telling-words';

const FOLDS = 5;
const WORDS_FROM_ABROAD = 6;
/** The cuts are set by what the ranker expects of this many of the newest stories. */
const STORIES_FOR_CUTS = 1200;

/** A tag's examples in the other language teach it their telling words, as a description would. */
function describedAbroad(topics: Topic[], abroad: Example[]): Topic[] {
  if (!abroad.some(({ cells }) => cells.includes(Cell.positive))) return topics;
  const telling = tellingWords(abroad);
  return topics.map(({ name, description }, label) => {
    const examples = abroad.filter(({ cells }) => cells[label] === Cell.positive);
    return { name, description: [description, ...telling(examples, WORDS_FROM_ABROAD)].filter(Boolean).join(', ') };
  });
}

function languagePass(language: Language, lesson: ReturnType<typeof lessonOf>, topics: Topic[], ranker: Ranker) {
  const news = readNews(lesson, topics);
  const { arrays, evidence } = learnPanel(news, lesson, language);
  const usual = [...lesson.keys()].filter((row) => lesson[row]!.isUsual).slice(-STORIES_FOR_CUTS);
  const scorerOf = (panel: Arrays) => {
    const hear = loadPanel(panel);
    return (texts: Text[]) => hear(texts).map((own) => ranked(ranker, own));
  };
  return {
    language,
    arrays,
    stories: usual.length,
    cuts: cutsFor(
      evidence(usual).map((own) => ranked(ranker, own)),
      topics.length,
    ),

    /** Scores undecided articles. Those of the lesson have been read already. */
    leftOut(examples: Example[]): Float32Array[] {
      const rowOf = new Map(lesson.map(({ story }, row) => [story, row]));
      const known = evidence(examples.flatMap(({ story }) => rowOf.get(story) ?? [])).values();
      const others = scorerOf(arrays)(examples.filter(({ story }) => !rowOf.has(story))).values();
      return examples.map(({ story }) =>
        rowOf.has(story) ? ranked(ranker, known.next().value!) : others.next().value!,
      );
    },

    /** Scores each example with a panel that has not seen its story. */
    heldOut(examples: Example[]): Float32Array[] {
      const decided = lesson.filter(({ cells }) => cells.some((cell) => cell !== Cell.undecided));
      const folds = foldsOf(
        decided.map(({ story, cells }) => ({ story, positives: positivesOf(cells) })),
        FOLDS,
        1,
      );
      const foldOf = new Map(decided.map(({ story }, i) => [story, folds[i]!]));
      const logits: Float32Array[] = [];
      for (let fold = -1; fold < FOLDS; fold++) {
        const places = [...examples.keys()].filter((i) => (foldOf.get(examples[i]!.story) ?? -1) === fold);
        if (places.length === 0) continue;
        const panel =
          fold < 0
            ? arrays
            : learnPanel(news, lesson, language, (row) => foldOf.get(lesson[row]!.story) === fold).arrays;
        scorerOf(panel)(places.map((i) => examples[i]!)).forEach((own, i) => (logits[places[i]!] = own));
      }
      return logits;
    },
  };
}

export type LanguagePass = ReturnType<typeof languagePass>;

/** `examples` are the decided articles and the untouched ones, with a cell for each topic. */
export function learnGeneralPass(examples: Example[], topics: Topic[], ranker: Ranker): LanguagePass[] {
  const languages = examples.map(languageOf);
  const lessons = LANGUAGES.map((language) =>
    lessonOf(
      examples.filter((_, i) => languages[i] === language),
      topics.length,
    ),
  );
  return LANGUAGES.map((language, place) =>
    languagePass(language, lessons[place]!, describedAbroad(topics, lessons[1 - place]!), ranker),
  );
}
