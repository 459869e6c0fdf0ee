import { positivesOf } from '../../../../shared/examples';

export interface Edges {
  words: Int32Array;
  weights: Float32Array;
}

export interface WordStatistics {
  idf: Float32Array;
  /** The share of a word's training articles that are in its commonest class. All zero gives plain TF-IDF. */
  concentration: Float32Array;
}

/** tf × idf × (1 + concentration), at unit length. */
function edgesOf(ids: Int32Array, idf: Float32Array, concentrationOf: (word: number) => number): Edges {
  const counts = new Map<number, number>();
  for (const word of ids) counts.set(word, (counts.get(word) ?? 0) + 1);
  const weights = Float32Array.from(counts, ([word, count]) => count * idf[word]! * (1 + concentrationOf(word)));
  const length = Math.hypot(...weights) || 1;
  return { words: Int32Array.from(counts.keys()), weights: weights.map((weight) => weight / length) };
}

export const edgesOfNewArticle = (ids: Int32Array, { idf, concentration }: WordStatistics) =>
  edgesOf(ids, idf, (word) => concentration[word]!);

/** Each training article's edges leave that article out of the concentrations, or they would tell its label. */
export function trainingEdges(
  articles: { ids: Int32Array; cells: Uint8Array }[],
  words: number,
  weighting: 'tfidfw' | 'tfidf',
): WordStatistics & { edges: Edges[] } {
  const labels = articles[0]!.cells.length;
  const holders = new Float32Array(words);
  const byClass = new Int32Array(words * labels);
  for (const { ids, cells } of articles) {
    const positives = weighting === 'tfidfw' ? positivesOf(cells) : [];
    for (const word of new Set(ids)) {
      holders[word]!++;
      for (const label of positives) byClass[word * labels + label]!++;
    }
  }
  function concentrationOf(word: number, without?: Uint8Array): number {
    let most = 0;
    for (let label = 0; label < labels; label++)
      most = Math.max(most, byClass[word * labels + label]! - (without?.[label] ?? 0));
    return most / (holders[word]! - (without ? 1 : 0) || 1);
  }
  const idf = holders.map((count) => 1 + Math.log((1 + articles.length) / (1 + count)));
  return {
    idf,
    concentration: holders.map((_, word) => concentrationOf(word)),
    edges: articles.map(({ ids, cells }) => {
      const own = new Uint8Array(labels);
      for (const label of positivesOf(cells)) own[label] = 1;
      return edgesOf(ids, idf, (word) => concentrationOf(word, own));
    }),
  };
}
