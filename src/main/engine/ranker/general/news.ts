// What can be worked out about one language's articles before any decision is looked at.
import type { Text } from '../../../../shared/examples';
import { FULL } from '../../../ml/sparse';
import { Lexicon } from '../../../ml/text/lexicon';
import { lexiconIn, packLexicon } from '../../kinds/articles';
import { prefixed, unprefixed, type Arrays } from '../../nn/training/arrays';
import { learnNaming, loadNaming, spacedOut, type Topic } from './naming';
import { readWords, type Readings } from './readings';
import { learnSpaces, meaningsIn } from './spaces';

export interface NewsArticle extends Text {
  /** Whether it is of the library's everyday news, and not there only for a decision on it. */
  isUsual: boolean;
  /** Whether the terms are counted on it. One that has only rejections is not, so that they change no other tag. */
  isCounted: boolean;
}

function readingsOf(arrays: Arrays, texts: Text[], terms: Int32Array[]): Readings {
  const read = texts.map(readWords);
  return {
    terms,
    present: terms.map((vector) => vector.map((entry) => (entry & ~0xfff) | FULL)),
    words: read.map(({ words }) => words),
    ...meaningsIn(
      arrays,
      read.map(({ meaning }) => meaning),
    ),
  };
}

/** Its rows are the articles, then each tag's name, and then each tag's description. */
export function readNews(articles: NewsArticle[], topics: Topic[]) {
  const texts: (Text & Partial<NewsArticle>)[] = [
    ...articles,
    ...topics.map(({ name }) => ({ title: spacedOut(name), body: '' })),
    ...topics.map(({ description }) => ({ title: '', body: description })),
  ];
  const { lexicon, vectors } = Lexicon.learn(
    texts.filter(({ isCounted = true }) => isCounted),
    topics.map(({ name }) => name),
    { countsUnknown: true },
  );
  const arrays = {
    ...packLexicon(lexicon),
    ...learnSpaces(articles.filter(({ isUsual }) => isUsual).map((text) => readWords(text).meaning)),
    ...prefixed('naming/', learnNaming(topics, lexicon)),
  };
  let next = 0;
  const terms = texts.map((text) => ((text.isCounted ?? true) ? vectors[next++]! : lexicon.vectorOf(text)));
  const readings = readingsOf(arrays, texts, terms);
  const naming = loadNaming(unprefixed('naming/', arrays), topics.length)(readings);
  return { articles, topics, arrays, terms: lexicon.terms.length, readings, naming };
}

export type News = ReturnType<typeof readNews>;

export function newsReader(arrays: Arrays, labels: number) {
  const [lexicon, namingOf] = [lexiconIn({ arrays }), loadNaming(unprefixed('naming/', arrays), labels)];
  return (texts: Text[]) => {
    const readings = readingsOf(
      arrays,
      texts,
      texts.map((text) => lexicon.vectorOf(text)),
    );
    return { readings, naming: namingOf(readings) };
  };
}
