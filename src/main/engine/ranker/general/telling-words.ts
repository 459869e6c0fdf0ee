import type { Text } from '../../../../shared/examples';
import { wordVectors } from '../../../ml/text/word-vectors';
import { readWords } from './readings';

function countWords(texts: Text[]): Map<number, number> {
  const counts = new Map<number, number>();
  for (const text of texts) {
    const { title, body } = readWords(text).words;
    for (const word of new Set([...title, ...body])) counts.set(word, (counts.get(word) ?? 0) + 1);
  }
  return counts;
}

/** Gives the words that set some examples apart from the news, the most telling first. */
export function tellingWords(news: Text[]): (examples: Text[], most: number) => string[] {
  const [{ words, weights }, usual] = [wordVectors().stored, countWords(news)];
  return (examples, most) =>
    [...countWords(examples)]
      .filter(([, count]) => count > 1)
      .map(([word, count]) => {
        const share = count / examples.length;
        const lift = (share * (news.length + 100)) / ((usual.get(word) ?? 0) + 1);
        return { word, worth: weights[word]! * share * Math.log(lift) };
      })
      .filter(({ worth }) => worth > 0)
      .sort((a, b) => b.worth - a.worth)
      .slice(0, most)
      .map(({ word }) => words[word]!);
}
