import * as tf from '@tensorflow/tfjs';
import type { Text } from '../../../shared/examples';
import { atLength, dot } from '../nn/layers/vectors';
import { toTensors } from '../nn/training/tensors';
import { articleVectors } from './article-vectors';
import { readEncoder } from './folder';
import { pieceSplitter } from './pieces';

/** An article's opening says what it is about. */
const MOST_PIECES = 48;

export interface SimilarityRequest {
  folder: string;
  memoFile: string;
  topics: Text[];
  articles: Text[];
}

/** For each topic, its cosine with each article. */
export async function similarities({ folder, memoFile, topics, articles }: SimilarityRequest): Promise<number[][]> {
  const encoder = readEncoder(folder);
  const { ofArticle } = pieceSplitter(encoder, MOST_PIECES);
  const weights = toTensors(encoder.weights);
  try {
    const encoded = [...topics, ...articles].map((text) => ({ ids: ofArticle(text) }));
    const vectors = (await articleVectors(encoder, weights, encoded, { memoFile })).map((vector) =>
      atLength(vector, 1),
    );
    return topics.map((_, topic) => vectors.slice(topics.length).map((vector) => dot(vectors[topic]!, vector)));
  } finally {
    tf.dispose(weights);
  }
}
