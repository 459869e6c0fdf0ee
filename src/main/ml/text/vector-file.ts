import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { foldText } from '../../../shared/fold-text';
import { Problem, causeOf } from '../../../shared/problem';

function linesOf(file: string): AsyncIterable<string> {
  const bytes = createReadStream(file);
  // A failure of either stream reaches the lines through the last.
  const input = /\.gz$/i.test(file) ? pipeline(bytes, createGunzip(), () => {}) : bytes;
  return createInterface({ input, crlfDelay: Infinity });
}

/** Reads the vocabulary's vectors from a GloVe, word2vec or fastText text file, which may be gzipped. Words that it lacks are left out. */
export async function readVectorFile(file: string, vocabulary: string[]): Promise<Map<string, Float32Array>> {
  const wanted = new Set(vocabulary);
  const vectors = new Map<string, Float32Array>();
  let size: number | undefined;
  try {
    for await (const line of linesOf(file)) {
      const space = line.search(/[ \t]/);
      const word = foldText(line.slice(0, space));
      // The first spelling wins, since these files list common words first.
      if (!wanted.has(word) || vectors.has(word)) continue;
      const vector = Float32Array.from(
        line
          .slice(space)
          .trim()
          .split(/[ \t]+/),
        Number,
      );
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
