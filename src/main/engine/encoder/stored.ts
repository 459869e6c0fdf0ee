// A model's file holds its whole encoder, so that it opens on any computer, with no download.
import { z } from 'zod';
import type { Table } from '../nn/layers/vectors';
import { storedList } from '../kinds/stored-list';
import { prefixed, unprefixed, type Arrays } from '../nn/training/arrays';

const designSchema = z.object({
  layers: z.int().positive(),
  heads: z.int().positive(),
  epsilon: z.number(),
  tokenizer: z.looseObject({}),
});

export interface StoredEncoder {
  design: { layers: number; heads: number; epsilon: number; tokenizer: object };
  /** These two are never learned, and stay off the device. */
  pieces: Table;
  positions: Table;
  /** A layer's are named with its number and a dot. */
  weights: Arrays;
}

export function packEncoder({ design, pieces, positions, weights }: StoredEncoder): Arrays {
  const json = Buffer.from(JSON.stringify(design));
  const words = new Int32Array(Math.ceil(json.length / 4));
  Buffer.from(words.buffer).fill(' ').set(json);
  return prefixed('encoder/', { ...weights, pieces, positions, design: storedList(words) });
}

export function unpackEncoder(arrays: Arrays): StoredEncoder {
  const { design, pieces, positions, ...weights } = unprefixed('encoder/', arrays);
  const json = new TextDecoder().decode(design!.values);
  return { design: designSchema.parse(JSON.parse(json)), pieces: pieces!, positions: positions!, weights };
}
