// Chinese and English words in one space, so that a text's meaning can be compared across the two.
import { readFileSync } from 'node:fs';
import type { Text } from '../../../shared/examples';
import { foldText } from '../../../shared/fold-text';
import { bundledFile } from '../bundled';

export const WORD_VECTORS_FILE = 'word-vectors.bin';
export const DIMENSIONS = 192;
const BODY_READ = 1200;
const LONGEST_CHINESE = 9;
const HEADLINE_WEIGHT = 2;
const RUN = /(?:[a-z](?=股))?\p{Script=Han}+|[a-z\d]+(?:&[a-z]+)?/gu;
const CHINESE = /\p{Script=Han}/u;
const ENDINGS = [/s$/, /es$/, /d$/, /ed$/, /ing$/];

/** The file is the words on one line with tabs between, two floats for each word, and then a byte for each number. */
export interface StoredVectors {
  words: string[];
  /** How much a word says about a text. */
  weights: Float32Array;
  /** What brings a word's bytes to unit length. */
  scales: Float32Array;
  bytes: Int8Array;
}

export const packWordVectors = ({ words, weights, scales, bytes }: StoredVectors) =>
  Buffer.concat([
    Buffer.from(`${words.join('\t')}\n`),
    ...[weights, scales, bytes].map((own) => Buffer.from(own.buffer)),
  ]);

function unpack(file: Buffer): StoredVectors {
  const start = file.indexOf('\n') + 1;
  const words = file.toString('utf8', 0, start - 1).split('\t');
  const floats = new Float32Array(new Uint8Array(file.subarray(start, start + 8 * words.length)).buffer);
  return {
    words,
    weights: floats.subarray(0, words.length),
    scales: floats.subarray(words.length),
    bytes: new Int8Array(file.buffer, file.byteOffset + start + floats.byteLength, words.length * DIMENSIONS),
  };
}

export function toUnitLength(vector: Float32Array): Float32Array {
  let squares = 0;
  for (let i = 0; i < vector.length; i++) squares += vector[i]! * vector[i]!;
  const scale = squares > 0 ? 1 / Math.sqrt(squares) : 0;
  for (let i = 0; i < vector.length; i++) vector[i]! *= scale;
  return vector;
}

/** The words of a text that have a vector, by their numbers. */
export type KnownWords = Record<keyof Text, number[]>;

export class WordVectors {
  private readonly ids = new Map<string, number>();
  /** By its first character or word, the most characters or words that an entry has. */
  private readonly longest = new Map<string, number>();

  constructor(readonly stored: StoredVectors) {
    stored.words.forEach((word, id) => {
      this.ids.set(word, id);
      const parts = word.includes(' ') ? word.split(' ') : word.charCodeAt(word.length - 1) > 0xff ? word : [];
      if (parts.length > (this.longest.get(parts[0]!) ?? 1)) this.longest.set(parts[0]!, parts.length);
    });
  }

  private formOf(word: string): number | undefined {
    let id = this.ids.get(word);
    for (let i = 0; id === undefined && word.length > 3 && i < ENDINGS.length; i++)
      id = this.ids.get(word.replace(ENDINGS[i]!, ''));
    return id;
  }

  /** Takes the longest known word or phrase at each place. */
  wordsIn(text: string): number[] {
    const found: number[] = [];
    const runs = foldText(text).match(RUN) ?? [];
    for (let place = 0; place < runs.length; place++) {
      const run = runs[place]!;
      if (CHINESE.test(run)) {
        for (let at = 0, length = 1; at < run.length; at += length) {
          length = Math.min(LONGEST_CHINESE, this.longest.get(run[at]!) ?? 1, run.length - at);
          let id;
          while ((id = this.ids.get(run.slice(at, at + length))) === undefined && length > 1) length--;
          if (id !== undefined) found.push(id);
        }
        continue;
      }
      let [length, id]: [number, number?] = [this.longest.get(run) ?? 1];
      while ((id = this.formOf(runs.slice(place, place + length).join(' '))) === undefined && length > 1) length--;
      if (id !== undefined) found.push(id);
      place += length - 1;
    }
    return found;
  }

  wordsOf = ({ title, body }: Text): KnownWords => ({
    title: this.wordsIn(title.slice(0, BODY_READ)),
    body: this.wordsIn(body.slice(0, BODY_READ)),
  });

  /** Adds a word's unit vector, times a factor. */
  add(sum: Float32Array, id: number, factor: number): Float32Array {
    const { bytes, scales } = this.stored;
    const scale = factor * scales[id]!;
    for (let i = 0, at = id * DIMENSIONS; i < DIMENSIONS; i++, at++) sum[i]! += scale * bytes[at]!;
    return sum;
  }

  /** The weighted mean of the words, at unit length, or zeros if there are none. */
  meanOf({ title, body }: KnownWords): Float32Array {
    const counts = new Map<number, number>();
    for (const id of title) counts.set(id, (counts.get(id) ?? 0) + HEADLINE_WEIGHT);
    for (const id of body) counts.set(id, (counts.get(id) ?? 0) + 1);
    const sum = new Float32Array(DIMENSIONS);
    for (const [id, count] of counts) this.add(sum, id, (1 + Math.log(count)) * this.stored.weights[id]!);
    return toUnitLength(sum);
  }

  vectorOf = (text: Text) => this.meanOf(this.wordsOf(text));
}

let bundled: WordVectors | undefined;

/** Read when they are first needed, once in each thread. */
export const wordVectors = () => (bundled ??= new WordVectors(unpack(readFileSync(bundledFile(WORD_VECTORS_FILE)))));
