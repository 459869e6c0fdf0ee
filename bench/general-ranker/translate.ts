import { highest } from '../../src/main/ml/sparse';
import { languageOf } from '../../src/main/ml/text/language';
import { DIMENSIONS, wordVectors } from '../../src/main/ml/text/word-vectors';

const known = new Map<number, string>();

function nearestForeign(word: number): string {
  const { words, bytes, scales } = wordVectors().stored;
  const vector = wordVectors().add(new Float32Array(DIMENSIONS), word, 1);
  const language = languageOf({ title: words[word]!, body: '' });
  const cosines = scales.map((scale, other) => {
    if (languageOf({ title: words[other]!, body: '' }) === language) return -1;
    let sum = 0;
    for (let i = 0; i < DIMENSIONS; i++) sum += vector[i]! * bytes[other * DIMENSIONS + i]!;
    return scale * sum;
  });
  // A person's word is seldom the very nearest.
  return words[highest(cosines, 2).at(word % 2)!]!;
}

/** Word by word into the other language, which stands in for a tag that was named in it. */
export const translated = (text: string) =>
  wordVectors()
    .wordsIn(text)
    .map((word) => known.get(word) ?? known.set(word, nearestForeign(word)).get(word))
    .join(' ') || text;
