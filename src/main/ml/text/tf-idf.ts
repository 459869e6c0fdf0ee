import { wordsIn, type Tokens } from './tokenize';
import { articleCounts } from './vocabulary';

export interface SparseVector {
  indices: Int32Array;
  values: Float32Array;
}

const MOST_TERMS = 400_000;
const CHINESE_RUN = /\p{Script=Han}[\p{Script=Han} ]+/gu;

/** Words, and pairs of Chinese characters, which catch what the word splitter gets wrong. */
function termsIn(joined: string): string[] {
  const terms = wordsIn(joined);
  for (const [run] of joined.matchAll(CHINESE_RUN)) {
    const characters = Array.from(run.replaceAll(' ', ''));
    for (let i = 1; i < characters.length; i++) terms.push(`+${characters[i - 1]}${characters[i]}`);
  }
  return terms;
}

/** A headline says most about the topic, so it counts twice. */
function termsOf({ title, body }: Tokens): string[] {
  const inTitle = termsIn(title);
  return inTitle.concat(inTitle, termsIn(body));
}

export function fitTfIdf(articles: Tokens[]): { terms: string[]; idf: Float32Array } {
  const least = articles.length < 400 ? 1 : 2;
  const kept = [...articleCounts(articles, termsOf)]
    .filter(([, count]) => count >= least)
    .sort((a, b) => b[1] - a[1])
    .slice(0, MOST_TERMS);
  return {
    terms: kept.map(([term]) => term),
    idf: Float32Array.from(kept, ([, count]) => 1 + Math.log((1 + articles.length) / (1 + count))),
  };
}

/** Log-scaled counts times idf, at unit length. */
export function vectorizer(terms: string[], idf: Float32Array) {
  const indexOf = new Map(terms.map((term, index) => [term, index]));
  return (tokens: Tokens): SparseVector => {
    const counts = new Map<number, number>();
    for (const term of termsOf(tokens)) {
      const index = indexOf.get(term);
      if (index !== undefined) counts.set(index, (counts.get(index) ?? 0) + 1);
    }
    const indices = Int32Array.from(counts.keys()).sort();
    const values = Float32Array.from(indices, (index) => (1 + Math.log(counts.get(index)!)) * idf[index]!);
    const length = Math.sqrt(values.reduce((sum, value) => sum + value * value, 0));
    return { indices, values: values.map((value) => value / length) };
  };
}
