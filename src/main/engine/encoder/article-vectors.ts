import { createHash, hash } from 'node:crypto';
import { chunks } from '../../../shared/chunks';
import { openMemo } from '../../ml/memo';
import { inBatches } from '../nn/training/score-network';
import type { Encoded, Weights } from '../nn/training/trainable';
import type { StoredEncoder } from './stored';
import { encodeBatch, pooled } from './transformer';

const BATCH = 16;
const ARTICLES_A_REPORT = 256;
const SAVE_EVERY_MS = 60_000;

/** Tells encoders apart, by the biases, which any training changes. */
const fingerprintOf = ({ weights }: StoredEncoder) =>
  Object.entries(weights)
    .filter(([name]) => name.endsWith('Bias'))
    .reduce((digest, [, { values }]) => digest.update(values), createHash('sha1'))
    .digest('base64');

interface Options {
  /** Keeps the vectors for the next call, and for this one if it breaks off. */
  memoFile?: string;
  /** Up to how many vectors the file keeps, where these articles leave room for others. */
  room?: number;
  report?: (progress: { fraction: number; secondsLeft: number }) => Promise<void>;
}

/** Each article's vector under an encoder whose weights are on the device. */
export async function articleVectors(
  encoder: StoredEncoder,
  weights: Weights,
  articles: Encoded[],
  { memoFile, room, report }: Options = {},
): Promise<Float32Array[]> {
  const memo = openMemo<Float32Array>(memoFile, room);
  const fingerprint = fingerprintOf(encoder);
  const keyed = articles.map(({ ids }) => ({ ids, key: hash('sha1', `${fingerprint}${ids.join()}`, 'base64') }));
  const missing = keyed.filter(({ key }) => !memo.get(key)).sort((a, b) => a.ids.length - b.ids.length);
  const piecesOf = (some: Encoded[]) => some.reduce((sum, { ids }) => sum + ids.length, 0);
  const [total, began] = [piecesOf(missing), performance.now()];
  let [done, savedAt] = [0, began];
  for (const some of chunks(missing, ARTICLES_A_REPORT)) {
    const vectors = await inBatches(some, BATCH, (members) => pooled(encodeBatch(encoder, weights, members)));
    some.forEach(({ key }, i) => memo.set(key, vectors[i]!));
    const [fraction, now] = [(done += piecesOf(some)) / total, performance.now()];
    if (now - savedAt > SAVE_EVERY_MS) {
      memo.save();
      savedAt = now;
    }
    await report?.({ fraction, secondsLeft: ((now - began) / 1000) * (1 / fraction - 1) });
  }
  memo.save();
  return keyed.map(({ key }) => memo.get(key)!);
}
