import { addScaled, atLength, dot, rowOf, type Table } from '../layers/vectors';

/**
 * What an article's words say of the labels. It never sees which label is true.
 * For each label c, S_c is the words whose cosine to it passes the threshold, and e_c the mean of theirs and its vector.
 * The result is Σ |S_c| e_c / Σ |S_c|, or zero if no word passes.
 */
export function labelEmbedder(wordVectors: Table, labelVectors: Float32Array[], threshold: number) {
  const directions = labelVectors.map((vector) => atLength(vector, 1));
  const known = new Map<number, number[]>();
  function labelsNear(word: number): number[] {
    if (!known.has(word)) {
      const direction = atLength(rowOf(wordVectors, word), 1);
      known.set(
        word,
        [...directions.keys()].filter((label) => dot(direction, directions[label]!) > threshold),
      );
    }
    return known.get(word)!;
  }

  return (words: Int32Array): Float32Array => {
    const passing = new Map<number, number[]>();
    for (const word of words)
      for (const label of labelsNear(word)) passing.set(label, [...(passing.get(label) ?? []), word]);
    const total = [...passing.values()].flat().length;
    const enrichment = new Float32Array(wordVectors.shape[1]!);
    for (const [label, own] of passing) {
      const share = own.length / total / (own.length + 1);
      for (const vector of [labelVectors[label]!, ...own.map((word) => rowOf(wordVectors, word))])
        addScaled(enrichment, vector, share);
    }
    return enrichment;
  };
}
