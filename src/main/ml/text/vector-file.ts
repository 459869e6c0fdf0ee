import { open } from 'node:fs/promises';
import { foldText } from '../../../shared/fold-text';
import { Problem, causeOf } from '../../../shared/problem';

/** Reads the vocabulary's vectors from a GloVe, word2vec or fastText text file. Words that it lacks are left out. */
export async function readVectorFile(file: string, vocabulary: string[]): Promise<Map<string, Float32Array>> {
  const wanted = new Set(vocabulary);
  const vectors = new Map<string, Float32Array>();
  let size: number | undefined;
  try {
    for await (const line of (await open(file)).readLines()) {
      const space = line.indexOf(' ');
      const word = foldText(line.slice(0, space));
      // The first spelling wins, since these files list common words first.
      if (!wanted.has(word) || vectors.has(word)) continue;
      const vector = Float32Array.from(line.slice(space).trim().split(' '), Number);
      // One number alone is the header that gives the file's size.
      if (vector.length < 2 || !vector.every(Number.isFinite) || vector.length !== (size ??= vector.length)) continue;
      vectors.set(word, vector);
    }
  } catch (error) {
    throw new Problem('fileUnreadable', { file, cause: causeOf(error) });
  }
  if (vectors.size === 0) throw new Problem('badWordVectors', { file });
  return vectors;
}
