import { readFileSync } from 'node:fs';
import { z } from 'zod';
import type { StoredArray } from '../kinds/kind';

const entrySchema = z.object({
  dtype: z.string(),
  shape: z.array(z.int().min(0)),
  data_offsets: z.tuple([z.int().min(0), z.int().min(0)]),
});

function fromHalf(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024];
  return (bits >> 15 ? -1 : 1) * (exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15));
}

const DECODERS = new Map<string, (bytes: ArrayBuffer) => Float32Array>([
  ['F32', (bytes) => new Float32Array(bytes)],
  ['F16', (bytes) => new Float32Array(new Uint16Array(bytes)).map(fromHalf)],
  ['BF16', (bytes) => new Float32Array(new Uint32Array(new Uint16Array(bytes)).map((bits) => bits << 16).buffer)],
]);

/** The file is the length of a JSON index, the index, and then the tensors' bytes. */
export function openSafetensors(file: string) {
  const bytes = readFileSync(file);
  const start = 8 + Number(bytes.readBigUInt64LE());
  const index = z.record(z.string(), z.unknown()).parse(JSON.parse(bytes.toString('utf8', 8, start)));
  return {
    names: Object.keys(index),
    read(name: string): StoredArray {
      const { dtype, shape, data_offsets: offsets } = entrySchema.parse(index[name]);
      const values = DECODERS.get(dtype)?.(
        new Uint8Array(bytes.subarray(start + offsets[0], start + offsets[1])).buffer,
      );
      if (!values) throw new Error(`${name} is of type ${dtype}`);
      if (values.length !== shape.reduce((a, b) => a * b, 1)) throw new Error(`${name} is cut short`);
      return { shape, values };
    },
  };
}
