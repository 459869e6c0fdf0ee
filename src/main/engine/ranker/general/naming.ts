// Whether an article says a tag's name or description, in the same words or in words that mean the same.
import { dotProducts } from '../../../ml/simd/product';
import { FULL, entryOf, transposed } from '../../../ml/sparse';
import type { Lexicon } from '../../../ml/text/lexicon';
import { inHeadline, termsOfName } from '../../../ml/text/terms';
import { DIMENSIONS, wordVectors } from '../../../ml/text/word-vectors';
import { floatsIn, integersIn, storedLists } from '../../kinds/stored-list';
import { prefixed, unprefixed, type Arrays } from '../../nn/training/arrays';
import { termProducts, type Sheet } from './profiles';
import type { Readings } from './readings';
import { meaningAt } from './spaces';

export interface Topic {
  name: string;
  description: string;
}

const MOST_WORDS = { name: 6, description: 12 };
/** Under this cosine two words have nothing to do with each other. */
const UNRELATED = 0.35;
/** Stands in for a missing headline. */
const OPENING_WORDS = 18;

export const NAMING = [
  'said',
  'saidInHeadline',
  'meant',
  'meantInHeadline',
  'meantInPart',
  'dwelt',
  'described',
] as const;

export const spacedOut = (name: string) => name.replaceAll(/(?<=\p{Ll})(?=\p{Lu})|_/gu, ' ');

function heaviest(text: string, most: number): number[] {
  const { weights } = wordVectors().stored;
  return [...new Set(wordVectors().wordsIn(text))].sort((a, b) => weights[b]! - weights[a]!).slice(0, most);
}

function vectorsOf(words: number[]): Float32Array {
  const rows = new Float32Array(words.length * DIMENSIONS);
  words.forEach((word, row) => wordVectors().add(meaningAt(rows, row), word, 1));
  return rows;
}

export function learnNaming(topics: Topic[], lexicon: Lexicon): Arrays {
  const said = (form: (term: number) => number) => {
    const rows = topics.map(({ name }) => {
      const ids = termsOfName(name).map((term) => lexicon.table.find(form(term)));
      return Int32Array.from(ids, (id) => entryOf(id, FULL / ids.length));
    });
    return storedLists({ ...transposed(rows, lexicon.terms.length) });
  };
  const lists = topics.flatMap(({ name, description }) => [
    heaviest(spacedOut(name), MOST_WORDS.name),
    heaviest(description, MOST_WORDS.description),
  ]);
  let end = 0;
  return {
    ...prefixed(
      'said/',
      said((term) => term),
    ),
    ...prefixed('saidInHeadline/', said(inHeadline)),
    // The vectors themselves, since the words' numbers may change from one release to the next.
    ...storedLists({
      vectors: vectorsOf(lists.flat()),
      weights: Float32Array.from(lists.flat(), (word) => wordVectors().stored.weights[word]! ** 2),
      ends: Int32Array.from(lists, ({ length }) => (end += length)),
    }),
  };
}

/** For each of some words, the tags' words that it is related to, each followed by how closely, from 0 to 1. */
function relationsOf(words: number[], vectors: Float32Array): Map<number, number[]> {
  const count = vectors.length / DIMENSIONS;
  const cosines = dotProducts(vectorsOf(words), vectors, DIMENSIONS);
  return new Map(
    words.map((word, row) => {
      const related: number[] = [];
      for (let own = 0; own < count; own++) {
        const cosine = cosines[row * count + own]!;
        if (cosine > UNRELATED) related.push(own, ((cosine - UNRELATED) / (1 - UNRELATED)) ** 2);
      }
      return [word, related];
    }),
  );
}

export function loadNaming(arrays: Arrays, labels: number) {
  const [weights, ends] = [floatsIn(arrays, 'weights'), integersIn(arrays, 'ends')];
  const vectors = floatsIn(arrays, 'vectors', weights.length * DIMENSIONS);
  if (ends.length !== 2 * labels || ends.some((end) => end > weights.length)) throw new Error('its names do not fit');
  const relations = new Map<number, number[]>();
  const [best, bestInHeadline, often] = [0, 1, 2].map(() => new Float32Array(weights.length)) as [Sheet, Sheet, Sheet];

  function hear(words: number[], highest: Float32Array, sums?: Float32Array): void {
    for (const word of words) {
      const related = relations.get(word)!;
      for (let at = 0; at < related.length; at += 2) {
        const own = related[at]!;
        const closeness = related[at + 1]!;
        if (closeness > highest[own]!) highest[own] = closeness;
        if (sums) sums[own]! += closeness * closeness;
      }
    }
  }

  return ({ words, present }: Readings): Record<(typeof NAMING)[number], Sheet> => {
    const fresh = new Set<number>();
    for (const { title, body } of words)
      for (const part of [title, body]) for (const word of part) if (!relations.has(word)) fresh.add(word);
    for (const [word, related] of relationsOf([...fresh], vectors)) relations.set(word, related);

    const sheet = () => new Float32Array(words.length * labels);
    const [meant, meantInHeadline, meantInPart, dwelt, described] = [sheet(), sheet(), sheet(), sheet(), sheet()];
    words.forEach(({ title, body }, row) => {
      for (const own of [best, bestInHeadline, often]) own.fill(0);
      hear(title, best, often);
      hear(body, best, often);
      hear(title.length > 0 ? title : body.slice(0, OPENING_WORDS), bestInHeadline);
      for (let label = 0, own = 0; label < labels; label++) {
        const cell = row * labels + label;
        let [total, heaviestWeight] = [0, weights[own]!];
        for (; own < ends[2 * label]!; own++) {
          const weight = weights[own]!;
          total += weight;
          meant[cell]! += weight * best[own]!;
          meantInHeadline[cell]! += weight * bestInHeadline[own]!;
          dwelt[cell]! += weight * often[own]!;
          meantInPart[cell] = Math.max(meantInPart[cell]!, best[own]! * Math.min(1, (2 * weight) / heaviestWeight));
        }
        meant[cell]! /= total || 1;
        meantInHeadline[cell]! /= total || 1;
        dwelt[cell] = Math.sqrt((10 * dwelt[cell]!) / (total || 1) / (10 + title.length + body.length));
        let squares = 0;
        for (heaviestWeight = weights[own]!; own < ends[2 * label + 1]!; own++)
          squares += (weights[own]! / heaviestWeight) * ((best[own]! + bestInHeadline[own]!) / 2) ** 2;
        described[cell] = Math.sqrt(squares);
      }
    });
    const said = (name: string) => termProducts(unprefixed(`${name}/`, arrays), present, labels);
    return {
      said: said('said'),
      saidInHeadline: said('saidInHeadline'),
      meant,
      meantInHeadline,
      meantInPart,
      dwelt,
      described,
    };
  };
}
