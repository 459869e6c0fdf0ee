// Each word is encoded alone by a multilingual sentence encoder.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as tf from '@tensorflow/tfjs';
import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { startBackend } from '../../src/main/engine/backends/start';
import { articleVectors } from '../../src/main/engine/encoder/article-vectors';
import { readEncoder } from '../../src/main/engine/encoder/folder';
import { pieceSplitter } from '../../src/main/engine/encoder/pieces';
import { toTensors } from '../../src/main/engine/nn/training/tensors';
import { bundledFile } from '../../src/main/ml/bundled';
import { STOP_WORDS } from '../../src/main/ml/text/vocabulary';
import { DIMENSIONS, WORD_VECTORS_FILE, packWordVectors, toUnitLength } from '../../src/main/ml/text/word-vectors';
import { chineseWords, englishWords, marketWords } from './vocabulary';

const MOST_PIECES = 24;
/** A word says more the rarer it is, up to this rank. Past it come names, whose vectors say little. */
const RANKS = { commonest: 20, rarest: 6000 };
const WEIGHTS = { stopWord: 0.05, character: 0.5, marketWord: 1.2 };
/** A market word is this much its gloss, this much its fellows, and otherwise itself. */
const SHARES = { gloss: 0.5, fellows: 0.25 };

function piecesIn(folder: string): string[] {
  const { model } = JSON.parse(readFileSync(join(folder, 'tokenizer.json'), 'utf8')) as {
    model: { vocab: Record<string, number> | [string, number][] };
  };
  if (Array.isArray(model.vocab)) return model.vocab.map(([piece]) => piece);
  return Object.entries(model.vocab)
    .sort((a, b) => a[1] - b[1])
    .map(([piece]) => piece);
}

const mixed = (parts: [Float32Array, number][]) =>
  parts[0]![0].map((_, i) => parts.reduce((sum, [vector, share]) => sum + share * vector[i]!, 0));
const meanOf = (vectors: Float32Array[]) => mixed(vectors.map((vector) => [vector, 1 / vectors.length]));

function weightOf(word: string, rank: number): number {
  const rarity = (own: number) => Math.log1p(own / RANKS.commonest);
  const weight = rarity(Math.min(rank + 1, RANKS.rarest)) / rarity(RANKS.rarest);
  return weight * (STOP_WORDS.has(word) ? WEIGHTS.stopWord : word.length === 1 ? WEIGHTS.character : 1);
}

/** Keeps the directions in which the words differ most. */
function reduced(vectors: Float32Array[]): Float32Array[] {
  const all = tf.tensor2d(vectors as unknown as number[][]);
  const spread = new Matrix(tf.matMul(all, all, true).arraySync() as number[][]);
  const axes = new EigenvalueDecomposition(spread, { assumeSymmetric: true }).eigenvectorMatrix.to2DArray();
  const values = tf.matMul(all, tf.tensor2d(axes.map((row) => row.reverse().slice(0, DIMENSIONS)))).dataSync();
  return vectors.map((_, word) => Float32Array.from(values.subarray(word * DIMENSIONS, (word + 1) * DIMENSIONS)));
}

export async function buildWordVectors(folders: Record<'encoder' | 'roberta' | 'bert', string>): Promise<void> {
  await startBackend('cpu');
  const encoder = readEncoder(folders.encoder);
  const [weights, { ofArticle }] = [toTensors(encoder.weights), pieceSplitter(encoder, MOST_PIECES)];
  const market = marketWords();
  const entries = new Map<string, { vector: Float32Array; weight: number }>();

  /** Without its language's mean, a word lies beside its translation. */
  async function addLanguage(words: string[], others: string[]): Promise<Map<string, Float32Array>> {
    const texts = [...words, ...others];
    const encoded = texts.map((title) => ({ ids: ofArticle({ title, body: '' }) }));
    const memoFile = join(folders.encoder, `encoded-${words.length}`);
    const raw = await articleVectors(encoder, weights, encoded, { memoFile });
    const mean = meanOf(raw.slice(0, words.length));
    const vectors = raw.map((vector) => vector.map((value, i) => value - mean[i]!));
    words.forEach((word, rank) => entries.set(word, { vector: vectors[rank]!, weight: weightOf(word, rank) }));
    return new Map(texts.map((text, i) => [text, vectors[i]!]));
  }
  const vectorOf = new Map([
    ...(await addLanguage(
      englishWords(piecesIn(folders.roberta), piecesIn(folders.bert)),
      market.flatMap(({ english, gloss }) => [...english, gloss]),
    )),
    ...(await addLanguage(
      chineseWords(piecesIn(folders.encoder)),
      market.flatMap(({ chinese }) => chinese),
    )),
  ]);
  for (const { english, chinese, gloss } of market) {
    const terms = [...english, ...chinese];
    const fellows = meanOf(terms.map((term) => vectorOf.get(term)!));
    for (const term of terms) {
      const vector = mixed([
        [vectorOf.get(gloss)!, SHARES.gloss],
        [fellows, SHARES.fellows],
        [vectorOf.get(term)!, 1 - SHARES.gloss - SHARES.fellows],
      ]);
      entries.set(term, { vector, weight: WEIGHTS.marketWord });
    }
  }

  const all = [...entries.values()];
  const stored = {
    words: [...entries.keys()],
    weights: new Float32Array(all.length),
    scales: new Float32Array(all.length),
    bytes: new Int8Array(all.length * DIMENSIONS),
  };
  reduced(all.map(({ vector }) => vector)).forEach((vector, word) => {
    // The encoder gives a word that it hardly knows a short vector.
    stored.weights[word] = all[word]!.weight * Math.hypot(...vector);
    const scale = (stored.scales[word] = Math.max(...toUnitLength(vector).map(Math.abs)) / 127);
    stored.bytes.set(
      vector.map((value) => Math.round(value / scale)),
      word * DIMENSIONS,
    );
  });
  writeFileSync(bundledFile(WORD_VECTORS_FILE), packWordVectors(stored));
  console.log(`Wrote ${all.length} words.`);
}
