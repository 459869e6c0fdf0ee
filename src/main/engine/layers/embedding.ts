import { seededRandom, shuffled } from '../../../shared/random';
import type { FitJob, StoredArray } from '../models/kind';
import type { NetworkSettings } from '../models/network';
import { readVectorFile } from '../text/vector-file';
import { encoder } from '../text/vocabulary';
import { trainWord2Vec } from '../text/word2vec';
import { STREAM } from '../training/streams';

const VECTOR_LENGTH = 4;

async function wordVectors(job: FitJob<NetworkSettings>, vocabulary: string[]): Promise<Float32Array[]> {
  const random = seededRandom(job.seed, STREAM.wordVectors);
  if (job.settings.wordVectors) {
    const vectors = await readVectorFile(job.settings.wordVectors, vocabulary);
    const [sample] = vectors.values();
    return vocabulary.map((word) => vectors.get(word) ?? sample!.map(() => random() - 0.5));
  }
  const encode = encoder(vocabulary, { ...job.settings, maxTokens: Infinity });
  const texts = [...job.train, ...job.valid].map(({ tokens }) => tokens).concat(job.unlabelled);
  const table = { words: vocabulary.length, size: job.settings.vectorSize };
  return trainWord2Vec(shuffled(texts, random).map(encode), table, random, (fraction) =>
    job.report({ phase: 'wordVectors', fraction }),
  );
}

/** Centres the columns and makes them orthonormal, by Gram–Schmidt. */
function whiten(columns: Float32Array[]): void {
  const dot = (a: Float32Array, b: Float32Array) => {
    let sum = 0;
    for (let i = 0; i < a.length; i++) sum += a[i]! * b[i]!;
    return sum;
  };
  const words = columns[0]!.length;
  const basis: Float32Array[] = [new Float32Array(words).fill(1 / Math.sqrt(words))];
  for (const column of columns) {
    const before = Math.sqrt(dot(column, column));
    for (const axis of basis) {
      const along = dot(column, axis);
      for (let i = 0; i < words; i++) column[i]! -= along * axis[i]!;
    }
    // With fewer words than columns, nothing but rounding is left of the last ones.
    const left = Math.sqrt(dot(column, column));
    const scale = left > 1e-4 * before ? 1 / left : 0;
    if (process.env.NOWHITE) continue;
    for (let i = 0; i < words; i++) column[i]! *= scale;
    basis.push(column);
  }
}

/**
 * The starting table [words, vectorSize], whitened and with every vector at one length.
 * Raw vectors share a few strong directions, on a small library so much that words can hardly be told apart.
 */
export async function initialEmbedding(job: FitJob<NetworkSettings>, vocabulary: string[]): Promise<StoredArray> {
  const vectors = await wordVectors(job, vocabulary);
  const columns = Array.from(vectors[0]!, (_, i) => new Float32Array(vectors.map((vector) => vector[i]!)));
  whiten(columns);
  const values = new Float32Array(vectors.length * columns.length);
  for (const word of vectors.keys()) {
    const vector = columns.map((column) => column[word]!);
    const scale = +(process.env.LEN ?? VECTOR_LENGTH) / (Math.hypot(...vector) || 1);
    values.set(
      vector.map((value) => value * scale),
      word * columns.length,
    );
  }
  return { shape: [vectors.length, columns.length], values };
}
