import { eng, zho } from 'stopword';
import { tokenize, wordsOf, type Tokens } from './tokenize';

// No token can be spelled like these.
const UNKNOWN = '<word>';
const NUMBER = '<number>';
const IS_NUMBER = /^[\d.,-]+$/;
export const STOP_WORDS = new Set([...eng, ...zho]);
const MOST_WORDS = 60_000;

export interface TokenOptions {
  maxTokens: number;
  stopWords: 'keep' | 'drop';
}

/** How many articles each term is in. */
export function articleCounts<T>(articles: T[], termsOf: (article: T) => Iterable<string>): Map<string, number> {
  const counts = new Map<string, number>();
  for (const article of articles) {
    for (const term of new Set(termsOf(article))) counts.set(term, (counts.get(term) ?? 0) + 1);
  }
  return counts;
}

/** Words in at least `leastArticles` articles, commonest first. A small library keeps rarer ones, yet leaves some for `UNKNOWN` to be learned from. */
export function buildVocabulary(articles: Tokens[], leastArticles: number, labels: string[] = []): string[] {
  const least = articles.length < 40 ? 1 : Math.min(leastArticles, 2 + Math.floor(articles.length / 1500));
  // A rare tag's name is often the best sign of it, and just as rare.
  const named = new Set(labels.flatMap((title) => wordsOf(tokenize({ title, body: '' }))));
  const words = [...articleCounts(articles, wordsOf)].sort((a, b) => b[1] - a[1]);
  const kept = words.filter(([word, count], rank) => named.has(word) || (count >= least && rank < MOST_WORDS));
  return [UNKNOWN, NUMBER, ...kept.map(([word]) => word)];
}

/** Turns an article into word ids. There is always at least one. */
export function encoder(vocabulary: string[], { maxTokens, stopWords }: TokenOptions) {
  const ids = new Map(vocabulary.map((word, id) => [word, id]));
  const idOf = (word: string) => ids.get(word) ?? ids.get(IS_NUMBER.test(word) ? NUMBER : UNKNOWN)!;
  return (tokens: Tokens): Int32Array => {
    const words = wordsOf(tokens).filter((word) => stopWords === 'keep' || !STOP_WORDS.has(word));
    return new Int32Array((words.length > 0 ? words.slice(0, maxTokens) : [UNKNOWN]).map(idOf));
  };
}
