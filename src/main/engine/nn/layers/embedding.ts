import { createHash } from 'node:crypto';
import { seededRandom, shuffled } from '../../../../shared/random';
import type { FitJob, StoredArray } from '../../kinds/kind';
import { readSnapshot, writeSnapshot } from '../../../ml/snapshot';
import { readVectorFile } from '../../../ml/text/vector-file';
import { encoder } from '../../../ml/text/vocabulary';
import { WORD2VEC_VERSION, trainWord2Vec } from '../../../ml/text/word2vec';
import type { WordSettings } from '../training/settings';
import { STREAM } from '../../../ml/learn/streams';
import { atLength, stacked } from './vectors';

async function wordVectors(job: FitJob<WordSettings>, vocabulary: string[]): Promise<Float32Array[]> {
  const random = seededRandom(job.seed, STREAM.wordVectors);
  if (job.settings.wordVectors) {
    const vectors = await readVectorFile(job.settings.wordVectors, vocabulary);
    const [sample] = vectors.values();
    return vocabulary.map((word) => vectors.get(word) ?? sample!.map(() => random() - 0.5));
  }
  const encode = encoder(vocabulary, { ...job.settings, maxTokens: Infinity });
  const texts = [...job.train, ...job.valid].map(({ tokens }) => tokens).concat(job.unlabelled);
  const table = { words: vocabulary.length, size: job.settings.vectorSize };
  const articles = shuffled(texts, random).map(encode);
  // Trainings that differ only in their networks can share these.
  const key = articles
    .reduce(
      (digest, ids) => digest.update(ids).update('\n'),
      createHash('sha1').update(JSON.stringify([WORD2VEC_VERSION, job.seed, table])),
    )
    .digest('base64');
  const kept = job.caches && readSnapshot<{ key: string; vectors: Float32Array[] }>(job.caches.wordVectors);
  if (kept?.key === key) return kept.vectors;
  const vectors = await trainWord2Vec(articles, table, random, (fraction) =>
    job.report({ phase: 'wordVectors', fraction }),
  );
  if (job.caches) writeSnapshot(job.caches.wordVectors, { key, vectors });
  return vectors;
}

/** The starting table [words, vectorSize]: centred, and each vector at one length, whatever its source. */
export async function initialEmbedding(job: FitJob<WordSettings>, vocabulary: string[]): Promise<StoredArray> {
  const vectors = await wordVectors(job, vocabulary);
  const mean = vectors[0]!.map((_, i) => vectors.reduce((sum, vector) => sum + vector[i]!, 0) / vectors.length);
  return stacked(vectors.map((vector) => atLength(vector.map((value, i) => value - mean[i]!))));
}
