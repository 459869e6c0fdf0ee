import { seededRandom, shuffled } from '../../../shared/random';
import type { FitJob, StoredArray } from '../models/kind';
import type { NetworkSettings } from '../models/network';
import { readVectorFile } from '../text/vector-file';
import { encoder } from '../text/vocabulary';
import { trainWord2Vec } from '../text/word2vec';
import { STREAM } from '../training/streams';

const VECTOR_LENGTH = 6;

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

/** The starting table [words, vectorSize]: centred, and each vector at one length, whatever its source. */
export async function initialEmbedding(job: FitJob<NetworkSettings>, vocabulary: string[]): Promise<StoredArray> {
  const vectors = await wordVectors(job, vocabulary);
  const mean = vectors[0]!.map((_, i) => vectors.reduce((sum, vector) => sum + vector[i]!, 0) / vectors.length);
  const values = new Float32Array(vectors.length * mean.length);
  vectors.forEach((vector, word) => {
    const centred = vector.map((value, i) => value - mean[i]!);
    const scale = VECTOR_LENGTH / (Math.hypot(...centred) || 1);
    values.set(
      centred.map((value) => value * scale),
      word * mean.length,
    );
  });
  return { shape: [vectors.length, mean.length], values };
}
