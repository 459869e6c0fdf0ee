import type { Text } from '../../../../shared/examples';
import { wordVectors, type KnownWords } from '../../../ml/text/word-vectors';
import type { Meanings } from './spaces';

/** Enough for the news that one lesson reads and the stories that are then tagged first. */
const MOST_REMEMBERED = 10_000;

/** Articles as the measures see them. */
export interface Readings extends Meanings {
  words: KnownWords[];
  /** TF-IDF vectors, and the same with every value alike. */
  terms: Int32Array[];
  present: Int32Array[];
}

const remembered = new Map<string, { words: KnownWords; meaning: Float32Array }>();

/** This much is the same in any library, and a model that learns after every decision reads the same news each time. */
export function readWords(text: Text) {
  const key = `${text.title.slice(0, 1200)}\0${text.body.slice(0, 1200)}`;
  let found = remembered.get(key);
  if (!found) {
    const words = wordVectors().wordsOf(text);
    found = { words, meaning: wordVectors().meanOf(words) };
  }
  remembered.delete(key);
  remembered.set(key, found);
  if (remembered.size > MOST_REMEMBERED) remembered.delete(remembered.keys().next().value!);
  return found;
}
